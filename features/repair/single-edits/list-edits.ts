// The slips that one small edit mends: a wrong operator, a bound that is off by one, and swapped arguments.
import type { SgNode } from '@ast-grep/napi';
import { listParts, readKind } from '../../../ecosystems/common/syntax/nodes.js';
import { parseSource } from '../../../ecosystems/parse.js';
import { covers, type LineRange, type Span } from '../../retrieval/index.js';
import { measureLikeness } from '../replies/likeness.js';

export interface SingleEdit extends Span {
  line: number;
  old: string;
  text: string;
}

/** No two replacements of one operator mean the same in the usual loop or test, or both would pass. */
const OPERATORS = new Map(
  Object.entries({
    '<': ['<=', '>'],
    '<=': ['<', '>='],
    '>': ['>=', '<'],
    '>=': ['>', '<='],
    '==': ['!=', '<=', '>='],
    '!=': ['=='],
    '===': ['!=='],
    '!==': ['==='],
    '&&': ['||'],
    '||': ['&&'],
    and: ['or'],
    or: ['and'],
    '+': ['-', '*'],
    '-': ['+'],
    '*': ['+', '/'],
    '/': ['*'],
    '+=': ['-=', '='],
    '-=': ['+='],
    '&': ['|'],
    '|': ['&'],
    '^': ['&', '|'],
    '&=': ['|='],
    '|=': ['&='],
    '^=': ['&=', '|='],
  }),
);
const LEAST_LIKENESS = 0.5;
const ARGUMENTS = /^argument(?:s|_list)$/;
const NOT_POSITIONAL = /keyword|pair|splat|spread|block/;
const INDEXING = /subscript|index_expression|array_access|element_reference|^slice|^range/;
const LOOP = /^(?:for|while)/;
const QUANTITY =
  /identifier$|^call|^attribute$|^(?:member|field|selector)_|^integer|^int_literal|^number|_integer_literal$/;

/** The edits within some lines of a file, the commonest kind of slip first. */
export async function listSingleEdits(path: string, text: string, lines: LineRange): Promise<SingleEdit[]> {
  const root = (await parseSource(path, text))?.root;
  const nodes = root ? listNodesWithin(root, lines) : [];
  return [replaceOperator, swapArguments, moveBound].flatMap((edit) => nodes.flatMap(edit));
}

/** Whether the edit makes its line more like one that the task replaced. */
export function undoesChange(text: string, edit: SingleEdit, removedLines: Set<string>): boolean {
  const measure = (source: string) => {
    const line = source.split('\n')[edit.line - 1] ?? '';
    return [...removedLines].reduce((best, old) => Math.max(best, measureLikeness(old, line)), 0);
  };
  const edited = measure(text.slice(0, edit.start) + edit.text + text.slice(edit.end));
  return edited >= LEAST_LIKENESS && edited > measure(text);
}

function listNodesWithin(node: SgNode, lines: LineRange): SgNode[] {
  const { start, end } = node.range();
  if (end.line + 1 < lines[0] || start.line + 1 > lines[1] || /string|comment|^type/.test(readKind(node))) return [];
  const own = covers(lines, [start.line + 1, end.line + 1]) ? [node] : [];
  return [...own, ...node.children().flatMap((child) => listNodesWithin(child, lines))];
}

function replaceOperator(node: SgNode): SingleEdit[] {
  const isBetweenOperands = !node.isNamed() && node.prev()?.isNamed() && node.next()?.isNamed();
  const others = isBetweenOperands ? (OPERATORS.get(node.text()) ?? []) : [];
  // Multiplying by 1 is a clumsy way to drop it, which is an edit of its own.
  const addsOne = node.text() === '+' && [node.prev(), node.next()].some((operand) => operand?.text() === '1');
  return others.filter((text) => !(addsOne && text === '*')).map((text) => replace(node, node, text));
}

function swapArguments(node: SgNode): SingleEdit[] {
  const parts = ARGUMENTS.test(readKind(node)) ? listParts(node) : [];
  return parts.flatMap((first, at) => {
    const second = parts[at + 1];
    if (!second || first.text() === second.text()) return [];
    if ([first, second].some((part) => NOT_POSITIONAL.test(readKind(part)) || part.text().includes('\n'))) return [];
    return replace(first, second, `${second.text()}, ${first.text()}`);
  });
}

function moveBound(node: SgNode): SingleEdit[] {
  const [left, operator, right, more] = node.children();
  if (left && !more && right?.text() === '1' && ['+', '-'].includes(operator?.text() ?? ''))
    return [replace(node, node, left.text())];
  if (right && !more && left?.text() === '1' && operator?.text() === '+') return [replace(node, node, right.text())];
  if (!QUANTITY.test(readKind(node)) || !isBound(node)) return [];
  const written = node.text();
  // Counting may start at 0 or at 1. Any other number that is moved until the tests pass only fits them.
  if (/^\d/.test(written)) return /^[01]$/.test(written) ? [replace(node, node, written === '0' ? '1' : '0')] : [];
  return ['+', '-'].map((sign) => replace(node, node, `${written} ${sign} 1`));
}

/** An index, an end of a slice or range, or an argument in the head of a loop. */
function isBound(node: SgNode): boolean {
  const parent = node.parent();
  const kind = readKind(parent);
  if (INDEXING.test(kind)) return node.prev() !== null || /^(?:slice|range)$|^range_/.test(kind);
  return ARGUMENTS.test(kind) && LOOP.test(readKind(parent?.parent()?.parent()));
}

function replace(first: SgNode, last: SgNode, text: string): SingleEdit {
  const { start } = first.range();
  const old = first === last ? first.text() : `${first.text()}, ${last.text()}`;
  return { start: start.index, end: last.range().end.index, line: start.line + 1, old, text };
}
