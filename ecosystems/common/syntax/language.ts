import type { SgNode } from '@ast-grep/napi';
import type { UsageSyntax } from '../interfaces/usage-syntax.js';
import type { ImportReader, InterfaceReader } from '../interfaces/language-parts.js';
import type { LinkReader } from '../interfaces/links.js';
import type { IntegrityRules } from './integrity-rules.js';
import type { PlaceholderSyntax } from './placeholder-syntax.js';
import type { PrescanSyntax } from './prescan-syntax.js';

/** Everything that sentinel knows about one language. Shared code never branches on `name`. */
export interface Language {
  name: string;
  /** The ast-grep grammar for each file extension, dot included. */
  grammars: Record<string, string>;
  /** Parsers that ast-grep does not ship, by grammar. */
  parsers?: Record<string, DynamicParser>;
  /** Rewrites what the grammar cannot read, before each parse. Every other character must keep its line and offset. */
  simplify?(text: string): string;
  /** Set where valid code often fails to parse, as with macros, so that only the compiler can tell a syntax error. */
  isParsedLoosely?: boolean;
  outline: OutlineSyntax;
  placeholders: PlaceholderSyntax;
  prescan: PrescanSyntax;
  interfaces: InterfaceReader;
  imports: ImportReader;
  usage: UsageSyntax;
  /** Left out where a compiler checks that callers fit. */
  links?: LinkReader;
  /** How code in this language cheats, and how its tests are written. */
  integrity: IntegrityRules;
}

export interface DynamicParser {
  libraryPath: string;
  extensions: string[];
  languageSymbol?: string;
  expandoChar?: string;
}

/** The node kinds by which a file is cut into definitions, to show them to a model and to put its edits back. */
export interface OutlineSyntax {
  functions: string[];
  /** Classes and the like, which hold functions. */
  containers: string[];
  /** Constants, fields and types. */
  values: string[];
  imports: string[];
  /** The text of a declaration that is an import too. */
  importCall?: RegExp;
  /** Parents that only give a definition its name, as `const f =` does. */
  bindings?: string[];
  /** Parents and earlier siblings that decorate or export a definition. */
  adornments?: string[];
  /** First children that do the same, as `pub` does. */
  modifiers?: string[];
  /** Where documentation stands inside a function: the end of its head, and the last node before its code. */
  findPreface?(node: SgNode): [SgNode, SgNode] | undefined;
  /** What to put before a method, and after it, to parse it away from its container. */
  memberWrappers?: [string, string][];
  /** The code of a free function, written so that it can take the place of the definition `old`, if that is a method. */
  fitToMethod?(code: string, old: string): string;
  /** The name of a definition that has no field for one. */
  readName?(node: SgNode): string | undefined;
  /** The type that a function belongs to, though it stands outside it. */
  readReceiver?(node: SgNode): string | undefined;
}
