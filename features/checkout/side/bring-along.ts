import { readdir, readFile, rm } from 'node:fs/promises';
import path from 'node:path';
import { UserError } from '../../../platform/errors.js';
import { copyTree } from '../../../platform/files/copy-tree.js';
import { ifExists } from '../../../platform/files/files.js';
import { isBehindLink } from '../../../platform/files/links.js';
import { pathMatcher } from '../../../platform/files/path-patterns.js';
import { gitFields } from '../../../platform/git/git.js';
import type { Repository } from '../../../platform/git/repository.js';
import { decodeText } from '../../../platform/text/encoding.js';
import { listSome } from '../../../platform/text/wording.js';
import { bringDependencies, EXCLUDE_DEPENDENCIES, isDependencyFolder } from './dependencies.js';

const UNTRACKED = ['ls-files', '-z', '--others', '--exclude-standard', ...EXCLUDE_DEPENDENCIES];

/**
 * Gives a worktree the origin's ignored files that match `patterns`, afresh on each call. With `dependencies` it also
 * gets the folders of installed packages.
 */
export async function bringAlong(
  origin: Repository,
  worktree: Repository,
  { patterns, dependencies }: { patterns: string[]; dependencies: boolean },
): Promise<void> {
  if (patterns.length === 0 && !dependencies) return;
  const ignored = await gitFields(origin, [...UNTRACKED, '--ignored', '--directory']);
  if (patterns.length > 0) await copyMatching(origin, worktree, ignored, patterns);
  if (dependencies) await bringDependencies(origin, worktree, ignored);
}

/** The patterns of `.worktreeinclude`, in which coding clients list the ignored files that a worktree needs. */
export async function readWorktreeInclude({ root }: Repository): Promise<string[]> {
  const bytes = await ifExists(readFile(path.join(root, '.worktreeinclude')));
  const saved = bytes && decodeText(bytes);
  if (bytes && !saved) throw new UserError('.worktreeinclude is not text.');
  return (saved?.text ?? '').split(/[\r\n]+/).filter((line) => line.trim() && !line.startsWith('#'));
}

/** As in .gitignore, the last pattern that matches decides, and one that begins with `!` leaves the file out. */
function matchLast(patterns: string[]): (file: string) => boolean {
  const rules = patterns.map((each) => ({
    isWanted: !each.startsWith('!'),
    fits: pathMatcher([each.replace(/^!/, '')]),
  }));
  return (file) => rules.findLast(({ fits }) => fits(file))?.isWanted ?? false;
}

async function copyMatching(origin: Repository, worktree: Repository, ignored: string[], patterns: string[]) {
  const matches = matchLast(patterns);
  const tracked = await gitFields(worktree, ['ls-files', '-z']);
  const copied: string[] = [];

  async function visit(entry: string): Promise<void> {
    const name = entry.replace(/\/$/, '');
    if (copied.some((done) => covers(done, name))) return;
    if (matches(entry) && !tracked.some((file) => covers(name, file) || covers(file, name))) {
      if (await isBehindLink(path.join(worktree.root, name))) return;
      await copyTree(name, origin.root, worktree.root);
      copied.push(name);
    } else if (entry.endsWith('/')) {
      const children = await readdir(path.join(origin.root, name), { withFileTypes: true }).catch(() => []);
      // A pattern such as `.env` does not mean those of dependencies or of other checkouts.
      const isForeign = (await isDependencyFolder(origin, name)) || children.some((child) => child.name === '.git');
      if (isForeign && !patterns.some((pattern) => pattern.includes(entry))) return;
      for (const child of children) await visit(`${entry}${child.name}${child.isDirectory() ? '/' : ''}`);
    }
  }

  for (const entry of ignored) await visit(entry);
  await refuseVisible(worktree, copied);
}

/** A file that only an uncommitted rule ignores would be taken for the agent's work, and it may hold secrets. */
async function refuseVisible(worktree: Repository, copied: string[]): Promise<void> {
  const untracked = await gitFields(worktree, UNTRACKED);
  const visible = copied.filter((name) => untracked.some((file) => covers(name, file)));
  if (visible.length === 0) return;
  for (const name of visible) await rm(path.join(worktree.root, name), { recursive: true, force: true });
  throw new UserError(
    `${listSome(visible)} cannot be brought into a worktree, where git does not ignore it. Commit the .gitignore rule.`,
  );
}

function covers(name: string, file: string): boolean {
  return file === name || file.startsWith(`${name}/`);
}
