// Finds out by trial which of the user's ignored files a worktree needs.
import { rm } from 'node:fs/promises';
import path from 'node:path';
import { exists } from '../../../platform/files/files.js';
import type { Repository } from '../../../platform/git/repository.js';
import { copyIgnoredFiles, listOwnIgnored } from '../../checkout/index.js';

/** After this long, what has been narrowed down so far is named. */
const SEARCH_MS = 2 * 60_000;

/** `needed` are the files with which `isMended` holds. `untried` are too large to copy. */
export async function findLack(
  origin: Repository,
  worktree: Repository,
  isMended: () => Promise<boolean>,
): Promise<{ needed: string[]; untried: string[] }> {
  const absent: string[] = [];
  for (const name of await listOwnIgnored(origin))
    if (!(await exists(path.join(worktree.root, name)))) absent.push(name);
  if (absent.length === 0) return { needed: [], untried: [] };

  let untried: string[] | undefined;
  const isMendedBy = async (names: string[]) => {
    const { copied, lacking } = await copyIgnoredFiles(origin, worktree, names);
    untried ??= lacking;
    try {
      return await isMended();
    } finally {
      for (const name of copied) await rm(path.join(worktree.root, name), { recursive: true, force: true });
    }
  };
  if (!(await isMendedBy(absent))) return { needed: [], untried: untried ?? [] };
  const fitting = absent.filter((name) => !untried?.includes(name));
  return { needed: await dropNeedless(fitting, isMendedBy), untried: [] };
}

/** Takes away halves, then quarters and so on, as long as the rest is enough. */
async function dropNeedless(names: string[], isEnough: (names: string[]) => Promise<boolean>): Promise<string[]> {
  const deadline = Date.now() + SEARCH_MS;
  let kept = names;
  for (let size = kept.length; size > 1;) {
    size = Math.ceil(size / 2);
    for (let at = 0; at < kept.length && Date.now() < deadline;) {
      const rest = kept.toSpliced(at, size);
      if (rest.length > 0 && (await isEnough(rest))) kept = rest;
      else at += size;
    }
  }
  return kept;
}
