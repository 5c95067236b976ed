import type { SgNode } from '@ast-grep/napi';
import type { LocatedSymbol } from '../../core/interfaces/diff-symbols.js';
import { parseSource } from '../languages/parse.js';
import { firstSyntaxError } from '../languages/syntax-errors.js';
import { kindOf, linesOf } from './syntax.js';

const UNREADABLE_OR_MISSING = { rule: { any: [{ kind: 'ERROR' }, { regex: '^$' }] } };
const BRACKETS = ['()', '[]', '{}'];

export interface VersionReading {
  symbols: LocatedSymbol[];
  firstErrorLine?: number;
  /** The lines of the syntax errors that may have hidden or distorted a declaration. */
  damage: [first: number, last: number][];
}

export async function readVersion(file: string, text: string | null): Promise<VersionReading> {
  const parsed = text?.trim() ? await parseSource(file, text.replace(/^\uFEFF/, '')) : undefined;
  if (!parsed) return { symbols: [], damage: [] };
  const reader = parsed.language.interfaces;
  const firstErrorLine = firstSyntaxError(parsed)?.line;
const errors = firstErrorLine === undefined ? [] : parsed.root.findAll(UNREADABLE_OR_MISSING);
  return {
    symbols: (await reader.symbolsOf(parsed.root, file)).map((symbol) => ({ ...symbol, file })),
    firstErrorLine,
    damage: errors.filter((error) => !isConfinedToBody(error, reader.functionKinds)).map(linesOf),
  };
}

/** An open bracket or quote swallows the declarations after it, so only a balanced body confines an error. */
function isConfinedToBody(error: SgNode, functionKinds: string[]): boolean {
  const owner = error.ancestors().findLast((node) => functionKinds.includes(kindOf(node)));
  const body = owner?.field('body');
  if (!owner || !body || error.range().start.index < body.range().start.index) return false;
  const tokens = tokensOf(body);
  const count = (bracket?: string) => tokens.filter((token) => token === bracket).length;
  return BRACKETS.every(([open, close]) => count(open) === count(close)) && !leavesIndentation(error, owner);
}

/** A line that is indented no deeper than its function is probably the next declaration. */
function leavesIndentation(error: SgNode, owner: SgNode): boolean {
  const depth = Math.min(owner.range().start.column, indentationOf(owner.text().split('\n').at(-1) ?? ''));
  const laterLines = (error.parent() ?? error).text().split('\n').slice(1);
  return laterLines.some((line) => /^\s*[\w@]/.test(line) && indentationOf(line) <= depth);
}

function indentationOf(line: string): number {
  return line.length - line.trimStart().length;
}

/** Tokens that the parser only imagined have no text, and are left out. */
function tokensOf(body: SgNode): string[] {
  return body
    .findAll({ rule: { regex: '^(?:[()\\[\\]{}]|\\$\\{)$' } })
    .filter((node) => !node.isNamed())
    .map((node) => node.text().slice(-1));
}
