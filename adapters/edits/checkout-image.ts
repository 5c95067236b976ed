// A command edits the checkout by itself. Its edits are found by comparing the checkout with an image from before.
import { lstatSync } from 'node:fs';
import path from 'node:path';
import { type Edit, isChange, SUBMODULE_MODE } from '../../core/edit.js';
import type { Repository } from '../../core/run/request.js';
import { isRegularFile } from '../git/blobs.js';
import { listIgnored, takeSnapshot } from '../git/snapshot.js';
import { diffTrees, listTree, overlayTree } from '../git/trees.js';
import { modeOf, readState } from './file-state.js';

export interface CheckoutImage {
  /** A snapshot whose blobs are the bytes on disk, before any line-ending conversion or filter. */
  tree: string;
  /** The same snapshot as git would store it. */
  storedTree: string;
  /** Permission bits that git's modes cannot tell. */
  permissions: Record<string, number>;
  ignored: string[];
  /** Submodules and nested repositories, whose files no snapshot holds. */
  nested: string[];
  /** The size and time of each file in `tree` that differs from `storedTree`. */
  converted: Record<string, string>;
}

export async function takeImage(repository: Repository): Promise<CheckoutImage> {
  const [storedTree, ignored] = await Promise.all([takeSnapshot(repository), listIgnored(repository)]);
  const image: CheckoutImage = { tree: storedTree, storedTree, permissions: {}, ignored, nested: [], converted: {} };
  const exact: Edit[] = [];
  for (const entry of await listTree(repository, storedTree)) {
    if (entry.mode === SUBMODULE_MODE && statOf(repository, `${entry.path}/.git`)) image.nested.push(entry.path);
    const stats = isRegularFile(entry) ? statOf(repository, entry.path) : undefined;
    if (!stats?.isFile()) continue;
    const permissions = stats.mode & 0o7777;
    if (permissions !== 0o644 && permissions !== 0o755) image.permissions[entry.path] = permissions;
    if (stats.size === entry.size && modeOf(stats.mode) === entry.mode) continue;
    image.converted[entry.path] = stampOf(repository, entry.path);
    exact.push({ path: entry.path, before: entry, after: await readState(repository, entry.path) });
  }
  if (exact.length > 0) image.tree = await overlayTree(repository, storedTree, exact, 'after');
  return image;
}

/** What has changed since `image`. Of the files that git ignores, only new ones that `isWatched` picks are included. */
export async function editsSince(
  repository: Repository,
  image: CheckoutImage,
  isWatched: (file: string) => boolean,
): Promise<Edit[]> {
  const [tree, ignored] = await Promise.all([takeSnapshot(repository), listIgnored(repository)]);
  const stored = await diffTrees(repository, image.storedTree, tree);
  const isRewritten = ([file, stamp]: [string, string]) => stampOf(repository, file) !== stamp;
  const suspects = new Set([
    ...stored
      .filter(({ before, after }) => ![before?.mode, after?.mode].includes(SUBMODULE_MODE))
      .map((edit) => edit.path),
    ...Object.entries(image.converted)
      .filter(isRewritten)
      .map(([file]) => file),
    ...ignored.filter((file) => !file.endsWith('/') && isWatched(file)),
  ]);
  const earlier = new Map(
    (await listTree(repository, image.tree)).map(({ path: file, mode, blob }) => [file, { mode, blob }]),
  );
  const wasIgnored = ignoredMatcher(image.ignored);
  const edits: Edit[] = [];
  for (const file of suspects) {
    const before = earlier.get(file) ?? null;
    // A change to the ignore rules can uncover the user's private files. They are not new, and must never be removed.
    if (before === null && wasIgnored(file)) continue;
    edits.push({ path: file, before, after: await readState(repository, file), permissions: image.permissions[file] });
  }
  return edits.filter(isChange);
}

/** What a rollback cannot reach: ignored files and folders that are new, and nested repositories that are gone. */
export async function unseenSince(
  repository: Repository,
  image: CheckoutImage,
): Promise<{ ignored: string[]; lost: string[] }> {
  const wasIgnored = ignoredMatcher(image.ignored);
  return {
    ignored: (await listIgnored(repository)).filter((entry) => !image.ignored.includes(entry) && !wasIgnored(entry)),
    lost: image.nested.filter((folder) => !statOf(repository, `${folder}/.git`)),
  };
}

export function ignoredMatcher(ignored: string[]): (file: string) => boolean {
  const entries = new Set(ignored);
  // Git also lists a folder that merely holds nothing but ignored files, and then it lists those files too.
  for (const entry of ignored) entries.delete(`${path.posix.dirname(entry)}/`);
  const isInIgnoredFolder = (file: string): boolean => {
    const folder = path.posix.dirname(file);
    return folder !== '.' && (entries.has(`${folder}/`) || isInIgnoredFolder(folder));
  };
  return (file) => entries.has(file) || isInIgnoredFolder(file);
}

function statOf({ root }: Repository, file: string) {
  try {
    return lstatSync(path.join(root, file));
  } catch {
    return undefined;
  }
}

function stampOf(repository: Repository, file: string): string {
  const stats = statOf(repository, file);
  return `${stats?.size}:${stats?.ctimeMs}`;
}
