// Tests may need anything that git ignores: generated code, local settings, a built library.
import { access, constants, lstat, readdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { copyTree } from '../../../platform/files/copy-tree.js';
import { ifExists } from '../../../platform/files/files.js';
import { isBehindLink } from '../../../platform/files/links.js';
import type { Repository } from '../../../platform/git/repository.js';
import { coverMatcher, findCaches, findCachesIn } from '../caches.js';
import { REPORTS_FOLDER } from '../own-files.js';
import { listIgnored } from '../survey.js';
import { isInDependencies } from './dependencies.js';

/** They are copied for every experiment, so a data set or a large build is left behind. */
const MOST_BYTES = 200_000_000;
/** A small file costs as much to copy as this many bytes. */
const BYTES_PER_FILE = 10_000;

/** Copies the origin's ignored files, smallest first, in place of the side checkout's. Returns those that did not fit. */
export async function mirrorIgnoredFiles(origin: Repository, side: Repository): Promise<string[]> {
  await removeIgnoredFiles(side);
  return (await copyIgnoredFiles(origin, side, await listOwnIgnored(origin))).lacking;
}

/** Copies those of the origin's `entries` that the side checkout lacks, as far as they fit. */
export async function copyIgnoredFiles(
  origin: Repository,
  side: Repository,
  entries: string[],
): Promise<{ copied: string[]; lacking: string[] }> {
  const sized = await Promise.all(
    entries.map(async (name) => ({ name, bytes: await measure(path.join(origin.root, name)) })),
  );
  const [copied, lacking]: [string[], string[]] = [[], []];
  let room = MOST_BYTES;
  for (const { name, bytes } of sized.toSorted((one, other) => one.bytes - other.bytes)) {
    const target = path.join(side.root, name);
    if ((await ifExists(lstat(target))) || (await isBehindLink(target))) continue;
    room -= bytes;
    (room < 0 ? lacking : copied).push(name);
    if (room >= 0) await copyTree(name, origin.root, side.root);
  }
  return { copied, lacking };
}

export async function removeIgnoredFiles(side: Repository): Promise<void> {
  for (const name of await listOwnIgnored(side)) await rm(path.join(side.root, name), { recursive: true, force: true });
}

/** Dependencies are brought once, each checkout keeps its own caches, and other worktrees are no part of either. */
export async function listOwnIgnored(checkout: Repository): Promise<string[]> {
  const own: string[] = [];
  const ignored = await listIgnored(checkout);
  // A folder that ignores itself is listed by what it holds.
  const isInCache = coverMatcher(await findCachesIn(checkout, ignored));
  for (const name of ignored.map((entry) => entry.replace(/\/$/, '')).filter((entry) => !isInCache(entry))) {
    if ((await isInDependencies(checkout, name)) || `${name}/`.startsWith(`${REPORTS_FOLDER}/`)) continue;
    const children = await readdir(path.join(checkout.root, name)).catch(() => []);
    const isCache = findCaches(
      checkout.root,
      children.map((child) => `${name}/${child}`),
      [],
    ).includes(`${name}/`);
    if (!isCache && !(await isWorktree(path.join(checkout.root, name)))) own.push(name);
  }
  return own;
}

async function isWorktree(folder: string): Promise<boolean> {
  return (await ifExists(lstat(path.join(folder, '.git'))))?.isFile() === true;
}

/** Stops counting once it is past the limit. What cannot be read cannot be copied either. */
async function measure(file: string, room = MOST_BYTES): Promise<number> {
  const stats = await lstat(file).catch(() => undefined);
  let bytes = BYTES_PER_FILE + (stats?.isFile() ? stats.size : 0);
  const children = stats?.isDirectory() ? await readdir(file).catch(() => undefined) : [];
  if (
    !children ||
    (await access(file, constants.R_OK).then(
      () => false,
      () => !stats?.isSymbolicLink(),
    ))
  )
    return Infinity;
  for (const child of children) {
    if (bytes > room) break;
    bytes += await measure(path.join(file, child), room - bytes);
  }
  return bytes;
}
