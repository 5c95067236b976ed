// Most stops of an agent find the tree as it was. With the last snapshot's index at hand, one call of git can tell.
import { copyFile, mkdir, readdir, rename, rm, stat, utimes } from 'node:fs/promises';
import path from 'node:path';
import { ifExists, temporaryFileIn } from '../../platform/files/files.js';
import { gitFields } from '../../platform/git/git.js';
import type { Repository } from '../../platform/git/repository.js';
import { FULL_STAT_CHECK } from '../../platform/git/temporary-index.js';

const EVERY_FILE = ['ls-files', '-z', '-v', '--stage', '--modified', '--deleted', '--others', '--exclude-standard'];
/** A file or link that git has looked at, and found unchanged. A submodule's work would need a look of its own. */
const UNCHANGED = /^H 1[02]0/;

const locate = ({ gitDir }: Repository) => path.join(gitDir, 'sentinel/last-snapshot');

/** The user's index decides which ignored files count, so a snapshot is recalled only while that stays as it was. */
export async function stampIndex({ gitDir }: Repository): Promise<string> {
  const index = await ifExists(stat(path.join(gitDir, 'index'), { bigint: true }));
  return index ? `${index.ino}-${index.size}-${index.ctimeNs}` : 'none';
}

/** The tree of the snapshot that was kept last, if the working directory is still exactly that. */
export async function recallSnapshot(repository: Repository): Promise<string | undefined> {
  const [stamp, names] = await Promise.all([stampIndex(repository), ifExists(readdir(locate(repository)))]);
  const name = names?.find((each) => each.endsWith(`.${stamp}`));
  if (!name) return undefined;
  const index = path.join(locate(repository), name);
  const files = await gitFields(repository, EVERY_FILE, { index, config: FULL_STAT_CHECK }).catch(() => []);
  return files.length > 0 && files.every((file) => UNCHANGED.test(file)) ? name.split('.')[0] : undefined;
}

/** `index` holds `tree`, and `stamp` is from before it was copied. */
export async function keepSnapshot(repository: Repository, index: string, tree: string, stamp: string): Promise<void> {
  const folder = locate(repository);
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder, { recursive: true });
  const [copy, times] = [temporaryFileIn(folder), await stat(index)];
  await copyFile(index, copy);
  // Git rereads a file that is as new as the index. With a fresh mtime it would miss a same-size edit.
  await utimes(copy, times.atime, Math.floor(times.mtimeMs / 1000));
  await rename(copy, path.join(folder, `${tree}.${stamp}`));
}
