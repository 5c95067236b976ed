import type { PlaceholderSyntax } from './placeholder-syntax.js';
import type { IntegrityRules } from './integrity-rules.js';

/** Everything that sentinel knows about one language. Shared code never branches on `name`. */
export interface Language {
  name: string;
  /** The ast-grep grammar for each file extension, dot included. */
  grammars: Record<string, string>;
  /** Parsers that ast-grep does not ship, by grammar. */
  parsers?: Record<string, DynamicParser>;
  placeholders: PlaceholderSyntax;
  /** How code in this language cheats, and how its tests are written. */
  integrity: IntegrityRules;
}

export interface DynamicParser {
  libraryPath: string;
  extensions: string[];
  languageSymbol?: string;
  expandoChar?: string;
}
