import type { SgNode } from '@ast-grep/napi';
import { fieldText, kindOf, partsOf } from '../nodes.js';

/** One leaf of a `use` tree: `name` is what it is called here, or `*`. */
export interface UsedPath {
  name: string;
  segments: string[];
}

export function usedPathsOf(declaration: SgNode): UsedPath[] {
  return leavesOf(declaration.field('argument'), []);
}

function leavesOf(node: SgNode | null, prefix: string[]): UsedPath[] {
  if (!node) return [];
  if (kindOf(node) === 'use_list') return partsOf(node).flatMap((part) => leavesOf(part, prefix));
  const isNested = kindOf(node) === 'scoped_use_list' || kindOf(node) === 'use_as_clause';
  const written = (isNested ? fieldText(node, 'path') : node.text()).match(/(?:r#)?[\p{L}\d_]+|\*/gu) ?? [];
  const segments = [...prefix, ...written].filter((segment, index) => index === 0 || segment !== 'self');
  if (kindOf(node) === 'scoped_use_list') return leavesOf(node.field('list'), segments);
  return [{ name: fieldText(node, 'alias') || (segments.at(-1) ?? ''), segments }];
}
