import type { SgNode } from '@ast-grep/napi';
import { isDocument } from '../../../ecosystems/file-roles.js';
import { isComment, readKind } from '../../../ecosystems/common/syntax/nodes.js';
import { parseSource } from '../../../ecosystems/parse.js';
import type { Ground } from './ground.js';

const INERT = /(?:^|\/)(?:\.git\w+|LICEN[CS]E[^/]*)$/i;

/** Whether anything changed but documents, comments and formatting. */
export async function changesCode({ change, functions }: Ground): Promise<boolean> {
  if (functions.changed.length > 0) return true;
  const versions = new Map(change.versions.map((version) => [version.path, version]));
  for (const { path } of change.edits.filter((edit) => !isDocument(edit.path) && !INERT.test(edit.path))) {
    const { before, after } = versions.get(path) ?? {};
    if (!before || !after) return true;
    const [old, now] = [await parseSource(path, before), await parseSource(path, after)];
    if (!old || !now || spellCode(old.root) !== spellCode(now.root)) return true;
  }
  return false;
}

function spellCode(node: SgNode): string {
  const children = node.children();
  const isDocstring =
    readKind(node) === 'expression_statement' && children.every((each) => readKind(each) === 'string');
  if (isComment(node) || isDocstring) return '';
  // The text of a string is not all in its leaves.
  if (children.length === 0 || readKind(node).includes('string')) return node.text();
  return children.map(spellCode).filter(Boolean).join(' ');
}
