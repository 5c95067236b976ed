import path from 'node:path';
import { UserError } from '../../platform/errors.js';
import { listNames } from '../../platform/files/folders.js';
import { SUBMODULE_MODE } from '../../platform/git/edit.js';
import { askGit, git, joinFields, tryGit } from '../../platform/git/git.js';
import { refuseLargeFiles } from '../../platform/git/large-files.js';
import { openRepository, type Repository } from '../../platform/git/repository.js';
import { copyIndex, FULL_STAT_CHECK, withTemporaryIndex } from '../../platform/git/temporary-index.js';
import { keepSnapshot, stampIndex } from './last-snapshot.js';
import { surveyUntracked } from './survey.js';

/** A folder whose files no tree of the checkout can hold. */
export interface Unheld {
  folder: string;
  kind: 'repository' | 'submodule' | 'worktree';
}

export interface Snapshot {
  tree: string;
  unheld: Unheld[];
}

interface SnapshotOptions {
  /** Whether `recallSnapshot` is to know it. */
  isKept?: boolean;
}

const SLOW_ADD_MS = 500;

const ADVICE = {
  repository: 'is a repository of its own. Remove its .git folder, make it a submodule, or have git ignore it',
  submodule: 'is a submodule with work that is not committed in it. Commit that there, or take it back',
  worktree: 'is another worktree. Commit its work, and remove it',
};

/** The working directory as a git tree, untracked files included. The user's index is only read. */
export async function takeSnapshot(repository: Repository, options?: SnapshotOptions): Promise<string> {
  return (await inspectCheckout(repository, options)).tree;
}

/** The same, for a tree that is to be judged: the gates would run code that it does not hold. */
export async function takeWholeSnapshot(repository: Repository, options?: SnapshotOptions): Promise<string> {
  const { tree, unheld } = await inspectCheckout(repository, options);
  // Another agent's worktree is no part of this checkout.
  const parts = unheld.filter(({ kind }) => kind !== 'worktree');
  if (parts.length > 0) throw new UserError(`Could not verify what a commit cannot hold: ${explainUnheld(parts)}`);
  return tree;
}

export function explainUnheld(unheld: Unheld[]): string {
  return unheld
    .slice(0, 3)
    .map(({ folder, kind }) => `${folder} ${ADVICE[kind]}.`)
    .join(' ');
}

export function inspectCheckout(repository: Repository, { isKept }: SnapshotOptions = {}): Promise<Snapshot> {
  return withTemporaryIndex(async (index) => {
    const stamp = isKept && (await stampIndex(repository));
    const entries = await copyIndex(repository, index);
    const tracked = entries.map((entry) => entry.path);
    const { work, nested } = await surveyUntracked(repository, tracked, { index });
    await addFiles(repository, index, work);
    const submodules = entries.filter(({ mode }) => mode === SUBMODULE_MODE).map((entry) => entry.path);
    const [tree, unheld] = await Promise.all([
      git(repository, ['write-tree'], { index }),
      findUnheld(repository, nested, submodules),
    ]);
    // Without it, the next snapshot only takes longer.
    if (stamp) await keepSnapshot(repository, index, tree, stamp).catch(() => {});
    return { tree, unheld };
  });
}

/** Looking for large files takes another pass over the tree, so it is done only when adding turns out to be slow. */
async function addFiles(repository: Repository, index: string, untracked: string[]): Promise<void> {
  const stop = new AbortController();
  const timer = setTimeout(() => {
    refuseLargeFiles(repository, untracked, { index }).catch((error: unknown) => {
      if (error instanceof UserError) stop.abort(error);
    });
  }, SLOW_ADD_MS);
  const add = async (args: string[], input?: Uint8Array) => {
    const { code, stderr } = await tryGit(repository, args, {
      index,
      input,
      config: FULL_STAT_CHECK,
      signal: stop.signal,
    });
    if (code !== 0) throw new UserError(`git cannot read the working tree: ${stderr.trim()}`);
  };
  try {
    await add(['add', '--update']);
    // With --remove, a file that has gone since it was listed is no error.
    if (untracked.length > 0)
      await add(['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], joinFields(untracked));
  } catch (error) {
    stop.signal.throwIfAborted();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

async function findUnheld(repository: Repository, nested: string[], submodules: string[]): Promise<Unheld[]> {
  const unheld: Unheld[] = [];
  for (const folder of [...nested, ...submodules]) {
    const root = path.join(repository.root, folder);
    const names = await listNames(root);
    // A submodule that was never initialised is empty.
    if (names.length === 0) continue;
    const inner = names.includes('.git')
      ? await openRepository(root, repository.env).catch(() => undefined)
      : undefined;
    if (inner?.commonDir === repository.commonDir) unheld.push({ folder, kind: 'worktree' });
    else if (nested.includes(folder)) unheld.push({ folder, kind: 'repository' });
    else if (!inner || !(await isCommitted(inner))) unheld.push({ folder, kind: 'submodule' });
  }
  return unheld;
}

async function isCommitted(repository: Repository): Promise<boolean> {
  const { tree, unheld } = await inspectCheckout(repository);
  return unheld.length === 0 && tree === (await askGit(repository, ['rev-parse', 'HEAD^{tree}']));
}
