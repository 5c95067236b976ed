import { lstat } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { exists, ifExists } from '../../../platform/files/files.js';
import { withLock } from '../../../platform/files/lock.js';
import { type Edit, SUBMODULE_MODE } from '../../../platform/git/edit.js';
import { askGit, gitFields, tryGit } from '../../../platform/git/git.js';
import { emptyTree, findCommit, findOperation, isAncestor, type Repository } from '../../../platform/git/repository.js';
import { diffTrees, indexLines, overlayTree } from '../../../platform/git/trees.js';
import { listSome } from '../../../platform/text/wording.js';
import { isCheckedOut, takeSnapshot, withRegistry } from '../../checkout/index.js';
import { completeCutFiles, notingLanding } from './cut-short.js';

export type Landing = { state: 'landed' } | { state: 'moved' } | { state: 'obstructed'; reason: string };

interface Move {
  /** Undefined for a detached HEAD. */
  branch: string | undefined;
  from: string;
  to: string;
  /** Only the branch moves, and never a checkout's files. */
  isOnto?: boolean;
}

const LOCK_WAIT_MS = 5000;
const POLL_MS = 100;
const TURN_TIMEOUT_MS = 10 * 60_000;

/** The user's staged, unstaged, untracked and ignored files that writing or removing `files` would overwrite. */
export async function uncommittedAmong(origin: Repository, files: string[]): Promise<string[]> {
  if (files.length === 0) return [];
  const head = (await findCommit(origin, 'HEAD')) ?? (await emptyTree(origin));
  const [staged, edited, untracked] = await Promise.all([
    stagedAgainst(origin, head),
    editedAgainst(origin, head),
    untrackedInTheWay(origin, files),
  ]);
  const exact = new Set(files);
  const withFolders = new Set(files.flatMap(stepsTo));
  const clashes = (file: string) => withFolders.has(file) || stepsTo(file).some((step) => exact.has(step));
  return [...new Set([...[...staged, ...edited].filter(clashes), ...untracked])].sort();
}

/** Moves a branch from `from` to its descendant `to`, and with it those files of the user's checkout that differ. */
export function fastForward(origin: Repository, move: Move): Promise<Landing> {
  const landPatiently = async () => {
    const deadline = Date.now() + LOCK_WAIT_MS;
    for (;;) {
      const landing = await land(origin, move);
      const isLocked = landing.state === 'obstructed' && /\.lock'?: File exists|index\.lock/.test(landing.reason);
      if (!isLocked || Date.now() > deadline) return landing;
      await sleep(POLL_MS);
    }
  };
  return withLock(path.join(origin.commonDir, 'sentinel/landing.lock'), landPatiently, TURN_TIMEOUT_MS);
}

async function land(origin: Repository, move: Move): Promise<Landing> {
  const { branch, from, to, isOnto } = move;
  const ref = nameRef(move);
  const tip = await findCommit(origin, ref);
  if (!tip) return obstructed(`${branch ?? 'HEAD'} no longer exists`);
  if (await isAncestor(origin, to, tip)) return { state: 'landed' };
  const operation = !isOnto && (await findOperation(origin));
  if (operation) return obstructed(`${operation} is in progress`);
  const isCurrent = (await currentRef(origin)) === ref;
  if (!isCurrent && branch === undefined) return obstructed('the checkout has left the detached HEAD for a branch');
  if (tip !== from) return { state: 'moved' };
  if (!(await isAncestor(origin, from, to))) throw new Error(`${to} does not descend from ${from}.`);
  if ((isCurrent && !isOnto) || branch === undefined) return landInCheckout(origin, move);
  return withRegistry(origin, async () =>
    (await isCheckedOut(origin, branch))
      ? obstructed(
          isCurrent
            ? `you have checked out ${branch}, and --onto changes no checkout. Switch away, then retry`
            : `${branch} is checked out in another worktree`,
        )
      : moveRef(origin, move),
  );
}

/** The files go first: a repeat can finish that, whereas a branch ahead of its files looks like the user's revert. */
async function landInCheckout(origin: Repository, move: Move): Promise<Landing> {
  const { from, to } = move;
  const lock = path.join(origin.gitDir, 'index.lock');
  if (await exists(lock)) return obstructed(`another git process holds ${lock}`);
  const edits = await diffTrees(origin, from, to);
  await completeCutFiles(origin, to, edits);
  const paths = edits.map((edit) => edit.path);
  let inTheWay = await uncommittedAmong(origin, paths);
  const arrived = inTheWay.length > 0 ? await alreadyArrived(origin, edits, move) : [];
  if (arrived.length > 0) {
    const settled = new Set(arrived.map((edit) => edit.path));
    const rest = paths.filter((file) => !settled.has(file));
    inTheWay = (await uncommittedAmong(origin, rest)).filter((file) => !settled.has(file));
  }
  inTheWay.push(...(await replacedSubmodules(origin, edits)));
  if (inTheWay.length > 0) return obstructed(`it would overwrite uncommitted work in ${listSome(inTheWay)}`);

  // The checks above take time, in which the user may have committed or switched.
  if ((await currentRef(origin)) !== nameRef(move) || (await findCommit(origin, 'HEAD')) !== from)
    return land(origin, move);
  const withArrived = async (tree: string) => (arrived.length > 0 ? overlayTree(origin, tree, arrived, 'after') : tree);
  const refusal = await notingLanding(
    origin,
    to,
    async () => (await stage(origin, arrived)) ?? switchFiles(origin, await withArrived(from), to),
  );
  if (refusal !== undefined) return obstructed(refusal);
  const landing = await moveRef(origin, move);
  if (landing.state !== 'landed')
    await switchFiles(origin, to, await withArrived((await findCommit(origin, 'HEAD')) ?? from));
  return landing;
}

/** The edits that the checkout holds exactly, as after an interrupted landing, with no other version staged. */
async function alreadyArrived(origin: Repository, edits: Edit[], { from, to }: Move): Promise<Edit[]> {
  const lists = await Promise.all([editedAgainst(origin, to), stagedAgainst(origin, from), stagedAgainst(origin, to)]);
  const [differs, stagedFrom, stagedTo] = lists.map((files) => new Set(files));
  return edits.filter(({ path: file }) => !differs?.has(file) && !(stagedFrom?.has(file) && stagedTo?.has(file)));
}

/** To put a file in a submodule's place, git deletes all that is in it. */
async function replacedSubmodules(origin: Repository, edits: Edit[]): Promise<string[]> {
  const files = new Set(edits.flatMap(({ path: file, after }) => (after && after.mode !== SUBMODULE_MODE ? file : [])));
  const replaced: string[] = [];
  for (const { path: file, before } of edits) {
    if (before?.mode !== SUBMODULE_MODE || !stepsTo(file).some((step) => files.has(step))) continue;
    if (await exists(path.join(origin.root, file, '.git'))) replaced.push(file);
  }
  return replaced;
}

async function stage(origin: Repository, edits: Edit[]): Promise<string | undefined> {
  if (edits.length === 0) return undefined;
  return tryOrExplain(origin, ['update-index', '-z', '--replace', '--index-info'], indexLines(edits, 'after'));
}

/** A two-way merge touches only the paths that differ, and itself refuses to overwrite an edit. */
async function switchFiles(origin: Repository, from: string, to: string): Promise<string | undefined> {
  // Without this, a file that was only touched counts as edited.
  await tryGit(origin, ['update-index', '-q', '--ignore-submodules', '--refresh']);
  return tryOrExplain(origin, ['read-tree', '-m', '-u', '--no-recurse-submodules', from, to]);
}

async function moveRef(origin: Repository, move: Move): Promise<Landing> {
  const update = ['update-ref', '--no-deref', '-m', 'sentinel: fast-forward', nameRef(move), move.to, move.from];
  const refusal = await tryOrExplain(origin, update);
  if (refusal === undefined) return { state: 'landed' };
  return (await findCommit(origin, nameRef(move))) === move.from ? obstructed(refusal) : { state: 'moved' };
}

async function tryOrExplain(origin: Repository, args: string[], input?: Uint8Array): Promise<string | undefined> {
  const { code, stderr } = await tryGit(origin, args, { input });
  return code === 0 ? undefined : `git refused: ${stderr.trim().split('\n', 1)[0]}`;
}

function nameRef({ branch }: Move): string {
  return branch === undefined ? 'HEAD' : `refs/heads/${branch}`;
}

async function currentRef(origin: Repository): Promise<string> {
  return (await askGit(origin, ['symbolic-ref', '--quiet', 'HEAD'])) ?? 'HEAD';
}

function obstructed(reason: string): Landing {
  return { state: 'obstructed', reason };
}

function stagedAgainst(origin: Repository, tree: string): Promise<string[]> {
  return gitFields(origin, ['diff-index', '--cached', '-z', '--name-only', '--no-renames', tree, '--']);
}

async function editedAgainst(origin: Repository, tree: string): Promise<string[]> {
  return (await diffTrees(origin, tree, await takeSnapshot(origin))).map((edit) => edit.path);
}

/** Asks the disk, because git overwrites an ignored file without a word. */
async function untrackedInTheWay(origin: Repository, files: string[]): Promise<string[]> {
  const tracked = new Set(await gitFields(origin, ['ls-files', '-z']));
  const found: string[] = [];
  for (const file of files) {
    for (const step of stepsTo(file)) {
      const stats = await ifExists(lstat(path.join(origin.root, step)));
      if (!stats?.isDirectory()) {
        if (stats && !tracked.has(step)) found.push(step);
        break;
      }
      if (step === file)
        found.push(...(await gitFields(origin, ['ls-files', '-z', '--others', '--', `:(literal)${file}/`])));
    }
  }
  return found;
}

/** `a`, `a/b` and `a/b/c` for `a/b/c`. */
function stepsTo(file: string): string[] {
  const names = file.split('/');
  return names.map((_, index) => names.slice(0, index + 1).join('/'));
}
