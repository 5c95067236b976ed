import type { SgNode } from '@ast-grep/napi';
import { listParts, readKind } from '../../common/syntax/nodes.js';

export function isDocstring(node: SgNode): boolean {
  return (
    readKind(node) === 'expression_statement' && listParts(node).every((part) => readKind(part).endsWith('string'))
  );
}

/** The colon that ends a function's head, and its docstring if it has one. */
export function findPreface(node: SgNode): [SgNode, SgNode] | undefined {
  const colon = node.is('function_definition') ? node.children().find((child) => child.is(':')) : undefined;
  const [first] = listParts(node.field('body'));
  return colon && [colon, first && isDocstring(first) ? first : colon];
}
