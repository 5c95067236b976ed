import type { SgNode } from '@ast-grep/napi';
import { descendantsOfKind, readKind } from '../syntax/nodes.js';

const LEAST_NESTED_LINES = 3;
const JUMP = /\b(?:return|break|continue|throw|raise)\b/;

export function findEnclosing(node: SgNode, kinds: string[]): SgNode | undefined {
  return node.ancestors().find((ancestor) => kinds.includes(readKind(ancestor)));
}

/** The nodes of a kind that belong to this function, and not to one inside it. */
export function listOwn(site: SgNode, kinds: string[], functionKinds: string[]): SgNode[] {
  return descendantsOfKind(site, ...kinds).filter((node) => findEnclosing(node, functionKinds)?.id() === site.id());
}

/** Whether a function inside another is too small to be proven on its own. */
export function isSmallClosure(node: SgNode, functionKinds: string[]): boolean {
  const { start, end } = node.range();
  return end.line - start.line + 1 < LEAST_NESTED_LINES && findEnclosing(node, functionKinds) !== undefined;
}

/** Just after the opening brace of a body. */
export function findBodyStart(body: SgNode): number {
  return body.range().start.index + 1;
}

/** Of a block's statements the first, and each that the one before it may jump over. */
export function pickBranchStarts(statements: SgNode[]): SgNode[] {
  return statements.filter((_, at) => at === 0 || JUMP.test(statements[at - 1]?.text() ?? ''));
}
