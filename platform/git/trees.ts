import type { Edit, FileStat, FileState } from './edit.js';
import { askGit, git, gitBytes, gitFields, type GitPlace, joinFields, splitFields } from './git.js';
import { readObjects } from './object-reads.js';
import { withTemporaryIndex } from './temporary-index.js';

export interface TreeEntry extends FileState {
  path: string;
  size: number;
}

const DIFF = ['diff-tree', '-r', '--no-ext-diff', '--no-textconv'];

export async function listTree(place: GitPlace, tree: string): Promise<TreeEntry[]> {
  const entries = splitFields(await readObjects(place, ['ls-tree', '-r', '-z', '--long', '--full-tree'], [tree]));
  return entries.map((entry) => {
    const tab = entry.indexOf('\t');
    const [mode = '', , blob = '', size] = entry.slice(0, tab).split(/ +/);
    return { path: entry.slice(tab + 1), mode, blob, size: Number(size) || 0 };
  });
}

export async function diffTrees(place: GitPlace, from: string, to: string, { renames = false } = {}): Promise<Edit[]> {
  if (from === to) return [];
  const args = [...DIFF, '-z', '--raw', renames ? '-M' : '--no-renames'];
  const fields = splitFields(await readObjects(place, args, [from, to])).values();
  const edits: Edit[] = [];
  for (const header of fields) {
    const [oldMode, newMode, oldBlob, newBlob, status] = header.slice(1).split(' ');
    const renamedFrom = status?.startsWith('R') ? fields.next().value : undefined;
    const path = fields.next().value ?? '';
    edits.push({
      path,
      before: parseFileState(oldMode, oldBlob),
      after: parseFileState(newMode, newBlob),
      renamedFrom,
    });
  }
  return edits;
}

/** Lines added and removed in each file. A binary file counts none. */
export async function countLines(place: GitPlace, from: string, to: string): Promise<FileStat[]> {
  const entries = await gitFields(place, [...DIFF, '-z', '--numstat', '--no-renames', from, to]);
  return entries.map((entry) => {
    const [additions, deletions, ...file] = entry.split('\t');
    return { file: file.join('\t'), additions: Number(additions) || 0, deletions: Number(deletions) || 0 };
  });
}

/** A patch that `git apply` takes, binary files included. */
export function patchBetween(place: GitPlace, from: string, to: string): Promise<Buffer> {
  return gitBytes(place, [...DIFF, '--patch', '--binary', '--no-renames', from, to]);
}

/** A patch to be read, with renames. Undefined when git has lost a part of either tree. */
export function showChange(place: GitPlace, from: string, to: string): Promise<string | undefined> {
  return askGit(place, [...DIFF, '--patch', '-M', from, to]).then((text) => text && `${text}\n`);
}

/** `tree` with each edit's path as it is on one side of that edit. */
export function overlayTree(place: GitPlace, tree: string, edits: Edit[], side: 'before' | 'after'): Promise<string> {
  return withTemporaryIndex(async (index) => {
    await git(place, ['read-tree', tree], { index });
    await git(place, ['update-index', '-z', '--replace', '--index-info'], { index, input: indexLines(edits, side) });
    return git(place, ['write-tree'], { index });
  });
}

/** One side of each edit, as `git update-index -z --index-info` reads it. */
export function indexLines(edits: Edit[], side: 'before' | 'after'): Buffer {
  // Mode 0 removes a path, whatever the id beside it.
  const lines = edits.map(
    (edit) => `${edit[side]?.mode ?? 0} ${(edit[side] ?? edit.before ?? edit.after)?.blob}\t${edit.path}`,
  );
  return joinFields(lines);
}

/** Two trees that differ by `edits` and nothing else. */
export async function treesAround(place: GitPlace, tree: string, edits: Edit[]): Promise<[string, string]> {
  if (edits.length === 0) return [tree, tree];
  return Promise.all([overlayTree(place, tree, edits, 'before'), overlayTree(place, tree, edits, 'after')]);
}

function parseFileState(mode = '', blob = ''): FileState | null {
  return /^0*$/.test(mode) ? null : { mode, blob };
}
