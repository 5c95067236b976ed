// Folders that a tool has marked as its own. A folder's name alone is no evidence: `build/reports/` may be source.
import { closeSync, openSync, readSync } from 'node:fs';
import path from 'node:path';
import type { CacheMark } from '../../ecosystems/common/tools/checkout-needs.js';
import { checkoutNeeds } from '../../ecosystems/tools.js';
import { gitFields, type GitPlace } from '../../platform/git/git.js';

const MARKS: CacheMark[] = [
  { file: /^(.+\/)CACHEDIR\.TAG$/s, beginning: /^Signature: 8a477f597d28d172789f06886806bc55/ },
  // What macOS keeps beside files: the Finder's view of a folder, and attributes that the volume cannot hold.
  { file: /^((?:.+\/)?\.DS_Store)$/s, beginning: /^.{4}Bud1/s },
  { file: /^((?:.+\/)?\._[^/]+)$/s, beginning: /^.{8}Mac OS X {8}/s },
];

const BEGINNING_BYTES = 512;

/** The paths that caches take up, a folder's with a final slash. A folder that holds a tracked file is no cache. */
export function findCaches(root: string, untracked: string[], tracked: string[]): string[] {
  // This spares a hook the loading of every ecosystem.
  if (untracked.length === 0) return [];
  const marks = [...MARKS, ...checkoutNeeds.flatMap(({ cacheMarks = [] }) => cacheMarks)];
  const caches = new Set<string>();
  const judged = new Set<string>();
  for (const file of untracked) {
    for (const { file: pattern, beginning, parts = [''] } of marks) {
      const folder = pattern.exec(file)?.[1];
      if (folder === undefined || judged.has(folder)) continue;
      if (beginning && !beginning.test(readBeginning(path.join(root, file)))) continue;
      judged.add(folder);
      for (const part of parts) if (!tracked.some((each) => each.startsWith(folder + part))) caches.add(folder + part);
    }
  }
  return [...caches];
}

/** The same, with the tracked files listed only if a folder is marked at all. */
export async function findCachesIn(checkout: GitPlace, untracked: string[]): Promise<string[]> {
  if (findCaches(checkout.root, untracked, []).length === 0) return [];
  return findCaches(checkout.root, untracked, await gitFields(checkout, ['ls-files', '-z']));
}

/** Tells whether a path is one of `entries`, or lies in one. */
export function coverMatcher(entries: string[]): (file: string) => boolean {
  const names = new Set(entries.map((entry) => entry.replace(/\/$/, '')));
  return (file) => {
    for (let end = file.length; end > 0; end = file.lastIndexOf('/', end - 1)) {
      if (names.has(file.slice(0, end))) return true;
    }
    return false;
  };
}

function readBeginning(file: string): string {
  const bytes = Buffer.alloc(BEGINNING_BYTES);
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, 'r');
    return bytes.toString('latin1', 0, readSync(descriptor, bytes));
  } catch {
    // What cannot be read marks nothing.
    return '';
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
