// The one account of a checkout's untracked files: which are work, and on what evidence the others are not.
import path from 'node:path';
import { gitFields, type GitOptions } from '../../platform/git/git.js';
import type { Repository } from '../../platform/git/repository.js';
import { listUntouched, readByProducts } from './by-products.js';
import { coverMatcher, findCaches, findCachesIn } from './caches.js';
import { REPORTS_FOLDER } from './own-files.js';

export interface Survey {
  /** The untracked files that a snapshot holds. */
  work: string[];
  /** The caches, and what sentinel or the gates put there. A folder is one entry. */
  leftOut: string[];
  /** Folders with a repository of their own that are not submodules. */
  nested: string[];
}

/** `tracked` is for a caller that has listed those files already. */
export async function surveyUntracked(
  repository: Repository,
  tracked?: string[],
  options?: GitOptions,
): Promise<Survey> {
  const [untracked, byProducts] = await Promise.all([
    gitFields(repository, ['ls-files', '-z', '--others', '--exclude-standard'], options),
    readByProducts(repository),
  ]);
  const leftOut = [
    REPORTS_FOLDER,
    ...(tracked ? findCaches(repository.root, untracked, tracked) : await findCachesIn(repository, untracked)),
    ...listUntouched(repository, byProducts),
  ];
  const isLeftOut = coverMatcher(leftOut);
  const rest = untracked.filter((file) => !isLeftOut(file) && !file.split('/').some(isTemporary));
  return {
    work: rest.filter((file) => !file.endsWith('/')),
    leftOut,
    // Git does not enter another repository, and lists it as a folder.
    nested: rest.filter((file) => file.endsWith('/')).map((folder) => folder.slice(0, -1)),
  };
}

/** What git ignores, with a wholly ignored folder as one entry that ends in a slash. */
export async function listIgnored(repository: Repository): Promise<string[]> {
  const entries = await gitFields(repository, [
    'ls-files',
    '-z',
    '--others',
    '--ignored',
    '--exclude-standard',
    '--directory',
  ]);
  // Git also lists a folder that merely holds nothing but ignored files, and then it lists those files too.
  const holders = new Set(entries.map((entry) => `${path.posix.dirname(entry)}/`));
  return entries.filter((entry) => !holders.has(entry));
}

function isTemporary(name: string): boolean {
  return name.startsWith('.sentinel-') && name.endsWith('.tmp');
}
