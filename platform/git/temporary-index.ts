import { copyFile, mkdtemp, rm, stat, utimes } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { exists, ifExists } from '../files/files.js';
import { git, gitFields, joinFields } from './git.js';
import type { Repository } from './repository.js';

interface IndexEntry {
  path: string;
  mode: string;
  /** The letter of `git ls-files -v`. */
  status: string;
}

/** With these set otherwise, git overlooks an edit that keeps a file's size and its time of change. */
export const FULL_STAT_CHECK = ['core.trustctime=true', 'core.checkStat=default'];

/** Hands `work` the path of an index of its own, in a folder that is removed afterwards. */
export async function withTemporaryIndex<T>(work: (index: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(path.join(tmpdir(), 'sentinel-index-'));
  try {
    return await work(path.join(folder, 'index'));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Copies the checkout's index, such that git overlooks no edit, and lists its entries. */
export async function copyIndex(repository: Repository, index: string): Promise<IndexEntry[]> {
  const original = path.join(repository.gitDir, 'index');
  const times = await ifExists(stat(original));
  if (!times) return [];
  await copyFile(original, index);
  // Git rereads a file that is as new as the index. With a fresh mtime it would miss a same-size edit.
  await utimes(index, times.atime, Math.floor(times.mtimeMs / 1000));
  const entries = (await gitFields(repository, ['ls-files', '-z', '-v', '--stage'], { index })).map((line) => ({
    status: line.charAt(0),
    mode: line.slice(2, 8),
    path: line.slice(line.indexOf('\t') + 1),
  }));
  await unhideEdits(repository, index, entries);
  return entries;
}

/** `assume-unchanged` and `skip-worktree` make git overlook an edit, and the gates would still run on it. */
async function unhideEdits(repository: Repository, index: string, entries: IndexEntry[]): Promise<void> {
  const hidden: string[] = [];
  for (const { status, path: file } of entries.filter((entry) => 'hsS'.includes(entry.status))) {
    // A sparse checkout leaves its skipped files out, and those are not deletions.
    if (status === 'h' || (await exists(path.join(repository.root, file)))) hidden.push(file);
  }
  if (hidden.length === 0) return;
  for (const flag of ['--no-assume-unchanged', '--no-skip-worktree']) {
    await git(repository, ['update-index', flag, '-z', '--stdin'], { index, input: joinFields(hidden) });
  }
}
