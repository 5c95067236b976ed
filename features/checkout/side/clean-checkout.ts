import { readdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { git, type GitPlace, tryGit } from '../../../platform/git/git.js';
import type { Repository } from '../../../platform/git/repository.js';
import { readByProducts } from '../by-products.js';
import { surveyUntracked } from '../survey.js';

/** All else in a worktree's git folder is a lock, a setting of the agent's, or an operation that it left unfinished. */
const LASTING = new Set(['HEAD', 'commondir', 'gitdir', 'index', 'logs', 'modules', 'refs', 'reftable', 'sentinel']);

/** Detaches a side checkout at `commit`, with the files of `tree`. Of all else, it keeps what is ignored or a cache. */
export async function cleanCheckout(worktree: Repository, commit: string, tree = commit): Promise<void> {
  const { gitDir, commonDir, root } = worktree;
  if (gitDir === commonDir) throw new Error(`${root} is not a linked worktree.`);
  for (const name of await readdir(gitDir)) {
    if (!LASTING.has(name)) await rm(path.join(gitDir, name), { recursive: true, force: true });
  }
  if (!(await isPlainIndex(worktree))) await rm(path.join(gitDir, 'index'), { force: true });
  await forceCheckout(worktree, commit, tree);
}

export async function forceCheckout(checkout: Repository, commit: string, tree = commit): Promise<void> {
  await git(checkout, ['update-ref', '--no-deref', 'HEAD', commit]);
  await forceFiles(checkout, tree);
  const { leftOut } = await surveyUntracked(checkout);
  const { created } = await readByProducts(checkout);
  const kept = leftOut.filter((entry) => !Object.hasOwn(created, entry));
  const excludes = kept.map((entry) => `--exclude=/${entry.replace(/[\\*?[ ]/g, '\\$&')}`);
  // Removing an untracked .gitignore uncovers the files that it hid.
  while (await git(checkout, ['clean', '-ffd', ...excludes]));
}

/** Makes the index and the tracked files those of `tree`. */
export async function forceFiles(place: GitPlace, tree: string): Promise<void> {
  await git(place, ['read-tree', '--reset', '-u', '--no-recurse-submodules', '--no-sparse-checkout', tree]);
}

/** A reset passes over an entry that is marked assume-unchanged or skip-worktree. */
async function isPlainIndex(worktree: Repository): Promise<boolean> {
  const { code, stdout } = await tryGit(worktree, ['ls-files', '-z', '-v']);
  return code === 0 && !/(?:^|\0)[a-zS]/.test(stdout.toString());
}
