// `run --onto BRANCH`. The user's task file stays as it is, so the branch itself has to say what has landed.
import { realpath } from 'node:fs/promises';
import { UserError } from '../../platform/errors.js';
import { toGitPath } from '../../platform/files/paths.js';
import { readFilesAt } from '../../platform/git/blobs.js';
import { git, tryGit } from '../../platform/git/git.js';
import { currentBranch, findCommit, type Repository } from '../../platform/git/repository.js';
import { sha256 } from '../../platform/text/digest.js';
import { oneLine } from '../../platform/text/plain-text.js';
import { isCheckedOut, withRegistry } from '../checkout/index.js';
import { parseTasks, type TaskFile } from '../plan/index.js';

const TRAILER = 'Sentinel-Task';

/** Where the branch stands, or else will start: as with `git switch`, at the one remote branch of its name, or at `head`. */
export async function findOntoStart(origin: Repository, branch: string, head: string): Promise<string> {
  const isValid = (await tryGit(origin, ['check-ref-format', `refs/heads/${branch}`])).code === 0;
  if (!isValid || /^(?:-|refs\/|HEAD$|@$)/.test(branch))
    throw new UserError(`--onto: "${oneLine(branch)}" is not the name of a branch.`);
  if ((await currentBranch(origin)) === branch)
    throw new UserError(`--onto: you are on ${branch}. Leave the flag out to land the work in your checkout.`);
  if (await withRegistry(origin, () => isCheckedOut(origin, branch)))
    throw new UserError(`--onto: ${branch} is checked out in another worktree. Run there, or name another branch.`);
  const local = await findCommit(origin, `refs/heads/${branch}`);
  if (local) return local;
  const remote = await git(origin, ['for-each-ref', '--format=%(objectname)', `refs/remotes/*/${branch}`]);
  return remote && !remote.includes('\n') ? remote : head;
}

export async function createOntoBranch(origin: Repository, branch: string, start: string): Promise<void> {
  const ref = `refs/heads/${branch}`;
  const { stderr } = await tryGit(origin, ['update-ref', '-m', 'sentinel: create', ref, start, '']);
  if (!(await findCommit(origin, ref))) throw new UserError(`--onto: ${branch} cannot be made. ${oneLine(stderr)}`);
}

/** A line for the commit that lands a task. It holds a digest of the title, since the next plan uses the same ids. */
export function writeTaskTrailer(key: string, title: string): string {
  return `${TRAILER}: ${oneLine(key)} ${sha256(title).slice(0, 8)}`;
}

/** The branch's own task file decides. For a task that is not in that, such as an uncommitted one, its commits do. */
export async function listLandedTasks(origin: Repository, tip: string, file: TaskFile): Promise<string[]> {
  const name = toGitPath(origin.root, await realpath(file.path));
  const text = (await readFilesAt(origin, tip, [name])).get(name);
  const there = new Map(
    parseTasks(text ?? '').tasks.map(({ key, title, done }) => [writeTaskTrailer(key, title), done]),
  );
  const log = await git(origin, ['log', '--no-show-signature', `--grep=^${TRAILER}: `, '--format=%B', tip, '--']);
  const trailers = new Set(log.split('\n'));
  const hasLanded = (trailer: string) => there.get(trailer) ?? trailers.has(trailer);
  return file.tasks.filter(({ key, title }) => hasLanded(writeTaskTrailer(key, title))).map(({ key }) => key);
}
