import { copyFile, mkdtemp, readFile, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import path from 'node:path';
import { UserError } from '../../core/errors.js';
import { REPORTS_FOLDER } from '../../core/own-files.js';
import type { Repository } from '../../core/run/request.js';
import { exists, ifExists } from '../files/files.js';
import { BY_PRODUCTS } from './by-products.js';
import { askGit, git, gitFields, type GitOptions, type GitResult, joinFields, tryGit } from './git.js';
import { refuseLargeFiles } from './large-files.js';

const SLOW_ADD_MS = 500;

/** Hands `work` the path of an index of its own, in a folder that is removed afterwards. */
export async function withTemporaryIndex<T>(work: (index: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(path.join(tmpdir(), 'sentinel-index-'));
  try {
    return await work(path.join(folder, 'index'));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** The working directory as a git tree, untracked files included. The user's index is only read. */
export function takeSnapshot(repository: Repository): Promise<string> {
  return withTemporaryIndex(async (index) => {
    const excludes = `${index}-excludes`;
    await Promise.all([copyIndex(repository, index), writeExcludes(repository, excludes)]);
    const config = [`core.excludesFile=${excludes}`];
    const { code, stderr } = await addAll(repository, { index, config });
    if (code !== 0 && !isOnlyAboutEmptyRepositories(stderr)) {
      throw new UserError(`git cannot read the working tree: ${stderr.trim()}`);
    }
    return git(repository, ['write-tree'], { index });
  });
}

/** Looking for large files takes a second pass over the tree, so it is done only when adding turns out to be slow. */
async function addAll(repository: Repository, options: GitOptions): Promise<GitResult> {
  const stop = new AbortController();
  const timer = setTimeout(() => {
    refuseLargeFiles(repository, options).catch((error: unknown) => {
      if (error instanceof UserError) stop.abort(error);
    });
  }, SLOW_ADD_MS);
  try {
    return await tryGit(repository, ['add', '--all', '--ignore-errors'], { ...options, signal: stop.signal });
  } catch (error) {
    stop.signal.throwIfAborted();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

/** What git ignores, with a wholly ignored folder as one entry that ends in a slash. */
export function listIgnored(repository: Repository): Promise<string[]> {
  return gitFields(repository, ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory']);
}

async function copyIndex(repository: Repository, index: string): Promise<void> {
  const original = path.join(repository.gitDir, 'index');
  const times = await ifExists(stat(original));
  if (!times) return;
  await copyFile(original, index);
  // Git rereads a file that is as new as the index. With a fresh mtime it would miss a same-size edit.
  await utimes(index, times.atime, Math.floor(times.mtimeMs / 1000));
  await unhideEdits(repository, index);
}

/** `assume-unchanged` and `skip-worktree` make git overlook an edit, and the gates would still run on it. */
async function unhideEdits(repository: Repository, index: string): Promise<void> {
  const flagged = (await gitFields(repository, ['ls-files', '-z', '-v'], { index })).filter((entry) =>
    /^[hsS]/.test(entry),
  );
  const hidden: string[] = [];
  for (const entry of flagged) {
    const file = entry.slice(2);
    // A sparse checkout leaves its skipped files out, and those are not deletions.
    if (entry.startsWith('h') || (await exists(path.join(repository.root, file)))) hidden.push(file);
  }
  if (hidden.length === 0) return;
  for (const flag of ['--no-assume-unchanged', '--no-skip-worktree']) {
    await git(repository, ['update-index', flag, '-z', '--stdin'], { index, input: joinFields(hidden) });
  }
}

async function writeExcludes(repository: Repository, excludes: string): Promise<void> {
  const { XDG_CONFIG_HOME, HOME = homedir() } = repository.env;
  const configured = await askGit(repository, ['config', '--path', 'core.excludesFile']);
  const usersFile = configured || path.join(XDG_CONFIG_HOME || path.join(HOME, '.config'), 'git/ignore');
  const users = (await ifExists(readFile(path.resolve(repository.root, usersFile), 'utf8'))) ?? '';
  await writeFile(excludes, [users, `/${REPORTS_FOLDER}/`, ...BY_PRODUCTS].join('\n'));
}

/** A nested repository with no commit cannot be added, and the rest of the tree is still whole. */
function isOnlyAboutEmptyRepositories(stderr: string): boolean {
  const errors = stderr.split('\n').filter((line) => /^(error|fatal):/.test(line));
  const isHarmless = (line: string) => /does not have a commit checked out|unable to index file '.*\/'/.test(line);
  return errors.length > 0 && errors.every(isHarmless);
}
