import { readdir, rm } from 'node:fs/promises';
import path from 'node:path';
import type { Repository } from '../../core/run/request.js';
import { git, type GitPlace, tryGit } from '../git/git.js';

/** All else in a worktree's git folder is a lock, a setting of the agent's, or an operation that it left unfinished. */
const LASTING = new Set(['HEAD', 'commondir', 'gitdir', 'index', 'logs', 'modules', 'refs', 'reftable', 'sentinel']);

/** Detaches a linked worktree at `commit` and discards all else in it but ignored files. No branch moves. */
export async function cleanCheckout(worktree: Repository, commit: string): Promise<void> {
  const { gitDir, commonDir, root } = worktree;
  if (path.dirname(gitDir) !== path.join(commonDir, 'worktrees')) throw new Error(`${root} is not a linked worktree.`);
  for (const name of await readdir(gitDir)) {
    if (!LASTING.has(name)) await rm(path.join(gitDir, name), { recursive: true, force: true });
  }
  if (!(await isPlainIndex(worktree))) await rm(path.join(gitDir, 'index'), { force: true });
  await forceCheckout(worktree, commit);
}

export async function forceCheckout(place: GitPlace, commit: string): Promise<void> {
  await git(place, ['update-ref', '--no-deref', 'HEAD', commit]);
  await forceFiles(place, commit);
  // Removing an untracked .gitignore uncovers the files that it hid.
  while (await git(place, ['clean', '-ffd', '--exclude=node_modules']));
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
