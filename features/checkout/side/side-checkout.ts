// Where experiments on a checkout happen. It stays between runs, so that its dependencies and build caches stay warm.
import { lstat, mkdir, readdir, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { hasCode } from '../../../platform/errors.js';
import { ifExists, writeAtomically } from '../../../platform/files/files.js';
import { resolveExisting } from '../../../platform/files/links.js';
import { isWithin } from '../../../platform/files/paths.js';
import { commitTree, emptyTree, findCommit, type Repository } from '../../../platform/git/repository.js';
import { sha256 } from '../../../platform/text/digest.js';
import { escapeRegExp } from '../../../platform/text/plain-text.js';
import { listSome } from '../../../platform/text/wording.js';
import { bringAlong } from './bring-along.js';
import { cleanCheckout } from './clean-checkout.js';
import { mirrorIgnoredFiles, removeIgnoredFiles } from './ignored-files.js';
import { layOut } from './worktree.js';

export interface SideCheckout extends Repository {
  /** What the origin has that was too large to bring. */
  lacking: string[];
}

interface Layout {
  home: string;
  /** The run that holds the origin's lock. */
  runId: string;
  tree: string;
  /** The commit that HEAD is to name, so that `git diff HEAD` shows what it shows in the origin. */
  head: string | undefined;
}

const WHOLE = { recursive: true, force: true, maxRetries: 3 };
const MOST_NEIGHBOURS = 500;

export function sideCheckoutsFolder(home: string): string {
  return path.join(home, 'side');
}

/** Lays out `tree` away from `origin`, whatever the last experiment left there. */
export async function openSideCheckout(origin: Repository, { home, runId, tree, head }: Layout): Promise<SideCheckout> {
  const { folder, side } = await locate(origin, home);
  await writeAtomically(path.join(folder, 'holder'), runId);
  const commit = head ?? (await commitNothing(origin));
  await connect(side, commit);
  await linkNeighbours(origin, side);
  const laidOut = await layOut(origin, side, commit, tree);
  const lacking = await mirrorIgnoredFiles(origin, laidOut);
  await bringAlong(origin, laidOut, { patterns: [], dependencies: true });
  return { ...laidOut, lacking };
}

/** The side checkout as run `runId` left it, unless another run has used it since. */
export async function findSideCheckout(
  origin: Repository,
  home: string,
  runId: string,
): Promise<Repository | undefined> {
  const { folder, side } = await locate(origin, home);
  return (await ifExists(readFile(path.join(folder, 'holder'), 'utf8'))) === runId ? side : undefined;
}

/** The copies of the user's files may hold secrets, so they do not outlast the run. Neither do links to their folders. */
export async function closeSideCheckout(origin: Repository, home: string, runId: string): Promise<void> {
  const side = await findSideCheckout(origin, home, runId);
  if (!side) return;
  await removeCopies(origin, side).catch(() => discardSideCheckout(origin, home));
  const parent = path.dirname(side.root);
  for (const entry of (await ifExists(readdir(parent, { withFileTypes: true }))) ?? []) {
    if (entry.isSymbolicLink()) await rm(path.join(parent, entry.name));
  }
}

/** For one whose dependencies or caches can no longer be trusted. */
export async function discardSideCheckout(origin: Repository, home: string): Promise<void> {
  await rm((await locate(origin, home)).folder, WHOLE);
}

/** Text that names a path in one checkout, made to name the same in another. */
export function repointPaths(text: string, from: Repository, to: Repository): string {
  return text.replace(new RegExp(`(?<![\\w.-])${escapeRegExp(from.root)}(?![\\w.-])`, 'g'), () => to.root);
}

/** Leaves only the dependencies and the build caches. */
async function removeCopies(origin: Repository, side: Repository): Promise<void> {
  const commit = (await findCommit(origin, 'HEAD')) ?? (await commitNothing(origin));
  // Had an experiment removed the git folder, git would look upwards, and empty some other repository's checkout.
  await connect(side, commit);
  await removeIgnoredFiles(side);
  await cleanCheckout(side, commit, await emptyTree(origin));
}

async function commitNothing(origin: Repository): Promise<string> {
  return commitTree(origin, { tree: await emptyTree(origin), parents: [], message: 'Empty' });
}

async function locate(origin: Repository, home: string): Promise<{ folder: string; side: Repository }> {
  const folder = path.join(await resolveExisting(sideCheckoutsFolder(home)), sha256(origin.root).slice(0, 16));
  const root = path.join(folder, 'parent', path.basename(origin.root));
  return { folder, side: { ...origin, root, gitDir: path.join(root, '.git') } };
}

/** A git folder that names a common one is a linked worktree. The repository has no record of it, so the user sees none. */
async function connect({ root, gitDir, commonDir }: Repository, commit: string): Promise<void> {
  for (const folder of [root, gitDir]) {
    if ((await ifExists(lstat(folder)))?.isDirectory() === false) await rm(folder);
  }
  await mkdir(path.join(gitDir, 'reftable'), { recursive: true });
  await writeFile(path.join(gitDir, 'commondir'), `${commonDir}\n`);
  await writeFile(path.join(gitDir, 'HEAD'), `${commit}\n`);
}

/** A project may depend on the folders beside it, by a path such as `../library`. */
async function linkNeighbours(origin: Repository, side: Repository): Promise<void> {
  const [from, to] = [path.dirname(origin.root), path.dirname(side.root)];
  const names = await readdir(from).catch(() => []);
  if (names.length > MOST_NEIGHBOURS) return;
  const present = new Set(await readdir(to));
  const wanted = names.filter((name) => !present.has(name) && name !== '.git' && !isWithin(path.join(from, name), to));
  const link = (name: string) =>
    symlink(path.join(from, name), path.join(to, name)).catch((error: unknown) => {
      // The home's volume may take two of the names for one.
      if (!hasCode(error, 'EEXIST')) throw error;
    });
  await Promise.all(wanted.map(link));
}

/** What may explain a result that differs from the one in the user's checkout. */
export function explainLack({ lacking }: Pick<SideCheckout, 'lacking'>): string {
  return lacking.length > 0
    ? `It lacks ${listSome(lacking)}, which git ignores and is too large to copy.`
    : "It has the checkout's files apart from its caches, so the cause may be a cache, or the checkout's own path or git folder.";
}
