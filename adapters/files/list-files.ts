import { lstatSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { UserError } from '../../core/errors.js';
import { BY_PRODUCTS } from '../git/by-products.js';
import { type GitPlace, tryGit } from '../git/git.js';
import { ifExists } from './files.js';

const NEVER_ENTERED = new Set(['.git', 'node_modules', '.venv', '__pycache__']);

/** The named files, and the regular files in the named folders. All paths are absolute. */
export async function listFilesUnder(paths: string[], repository?: GitPlace): Promise<string[]> {
  const lists = await Promise.all(
    paths.map(async (each) => {
      const stats = await ifExists(stat(each));
      if (!stats) throw new UserError(`${each} does not exist.`);
      if (!stats.isDirectory()) return stats.isFile() ? [each] : [];
      const known = repository && (await listUnignored({ root: each, env: repository.env }));
      // Git knows nothing of a folder that it ignores, and the user has named this one.
      return known?.length ? known : walk(each);
    }),
  );
  return [...new Set(lists.flat())];
}

async function listUnignored(folder: GitPlace): Promise<string[]> {
  const excludes = BY_PRODUCTS.map((pattern) => `--exclude=${pattern}`);
  const { stdout } = await tryGit(folder, [
    'ls-files',
    '-z',
    '--cached',
    '--others',
    '--exclude-standard',
    ...excludes,
  ]);
  const files = stdout
    .toString()
    .split('\0')
    .slice(0, -1)
    .map((file) => path.join(folder.root, file));
  return files.filter((file) => lstatSync(file, { throwIfNoEntry: false })?.isFile());
}

async function walk(folder: string): Promise<string[]> {
  const files: string[][] = [];
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const child = path.join(folder, entry.name);
    if (entry.isFile()) files.push([child]);
    else if (entry.isDirectory() && !NEVER_ENTERED.has(entry.name)) files.push(await walk(child));
  }
  return files.flat();
}
