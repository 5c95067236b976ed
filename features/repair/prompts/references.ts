import { isImportedByFolder } from '../../../ecosystems/file-roles.js';
import { identifiersIn } from '../../retrieval/index.js';

const COMMENT_OR_STRING =
  /"""[^]*?"""|\/\*[^]*?\*\/|(?:\/\/|# ).*|(?<!f)"(?:[^"\\\n]|\\.)*"|(?<![f&<])'(?:[^'\\\n]|\\.)*'/g;
const REFERENCE = /(\.|::|(?<=this)\[)?([\p{L}_$][\p{L}\p{N}_$]*)([!\]]?\()?/gu;
const IMPORT_LINE =
  /^[ \t]*(?:import|from|(?:pub )?use|(?:pub )?mod|#include|source|export .* from|\} from)\b.*|^(?:const|let|var) .{1,200}\brequire\(.*|\b(?:require|require_relative|import)[ (].*/gm;
const FOLDER_IMPORT = /['"](?:\.\.?\/?)+['"]/;
const ALIAS = /(\w+) as (\w+)/g;

export interface Reference {
  isCalled: boolean;
  isMember: boolean;
  /** What it is reached through: `math` in `math.sqrt`, and an empty string when it stands alone. */
  receivers: Set<string>;
}

export function withoutCommentsAndStrings(code: string): string {
  return code.replace(COMMENT_OR_STRING, ' _');
}

/** The names that code uses, outside its comments and strings. */
export function referencesIn(code: string): Map<string, Reference> {
  const references = new Map<string, Reference>();
  let previous = '';
  for (const [, dot, name = '', call] of withoutCommentsAndStrings(code).matchAll(REFERENCE)) {
    const known = references.get(name);
    references.set(name, {
      isCalled: known?.isCalled || Boolean(call),
      isMember: known?.isMember || Boolean(dot),
      receivers: (known?.receivers ?? new Set<string>()).add(dot ? previous : ''),
    });
    previous = name;
  }
  return references;
}

export function listCalledNames(code: string): string[] {
  return [...referencesIn(code)].flatMap(([name, { isCalled }]) => (isCalled ? name : []));
}

/** A method whose key is a symbol is named `[kOpen]`, and called as `this[kOpen]()`. */
export function takeCallName(name: string): string {
  return name.replace(/^\[(\w+)\]$/, '$1');
}

export interface Imports {
  /** Every word on the lines that import something. No language's rules of resolution are needed to compare these. */
  words: Set<string>;
  /** The real name behind each `x as y`. */
  aliases: Map<string, string>;
}

export function readImports(text: string): Imports {
  const lines = (text.match(IMPORT_LINE) ?? []).join('\n');
  const words = identifiersIn(lines.replaceAll('-', '_'));
  if (FOLDER_IMPORT.test(lines)) words.add('index');
  return { words, aliases: new Map([...lines.matchAll(ALIAS)].map(([, name = '', alias = '']) => [alias, name])) };
}

export function isImported(path: string, { words }: Imports): boolean {
  const stem = takeStem(path);
  const folder = path.split('/').at(-2)?.replaceAll('-', '_');
  return words.has(stem) || (isImportedByFolder(path) && folder !== undefined && words.has(folder));
}

/** `tests/test_cart.py`, `cart.test.js` and `CartTest.java` are about a file called cart. */
export function isTestOf(test: string, path: string): boolean {
  const subject = takeStem(test).replace(/^test_|_(?:test|spec)s?$|Tests?$/, '');
  return subject.toLowerCase() === takeStem(path).toLowerCase().replace(/^_/, '');
}

export function takeFolder(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

function takeStem(path: string): string {
  return path.slice(takeFolder(path).length).replace(/\..*/, '').replaceAll('-', '_');
}
