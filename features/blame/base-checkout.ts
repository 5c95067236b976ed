import { rm } from 'node:fs/promises';
import path from 'node:path';
import { isLockFile } from '../../ecosystems/file-roles.js';
import { findLanguage } from '../../ecosystems/languages.js';
import { manifestNames } from '../../ecosystems/tools.js';
import type { FileVersions } from '../../platform/files/source.js';
import { git } from '../../platform/git/git.js';
import type { Repository } from '../../platform/git/repository.js';
import { sha256 } from '../../platform/text/digest.js';
import type { Gate } from '../gates/index.js';
import { type Change, listIgnoredFiles } from '../proof/index.js';
import type { BlameQuery } from './query.js';

const VERSION = /\d\.\d/;

/** The base, with nothing of the change in it. Undefined when that cannot be had. */
export async function layOutBase(query: BlameQuery, change: Change): Promise<Repository | undefined> {
  // The base would run with the packages that are installed now, and an upgrade's failures would look old.
  if (change.versions.some(replacesDependency)) return undefined;
  const side = await query.laboratory.layOut(query.base.rev);
  // What a build made of the new code would likewise fail at the base. A command that builds makes it again.
  const stem = (file: string) => path.posix.parse(file).name;
  const changed = new Set(change.edits.flatMap((edit) => (findLanguage(edit.path) ? stem(edit.path) : [])));
  for (const file of await listIgnoredFiles(side)) {
    if (findLanguage(file) && changed.has(stem(file))) await rm(path.join(side.root, file), { force: true });
  }
  return side;
}

/** Where what a gate gave at the base is kept, so that the base is not run for every change. */
export async function locateBaseCache({ laboratory, base, folder, repository }: BlameQuery, gate: Gate) {
  const tree = await git(repository, ['rev-parse', `${base.rev}^{tree}`]);
  const key = sha256(JSON.stringify([tree, path.relative(repository.root, folder), gate.command]));
  return path.join(laboratory.cacheFolder, 'base-results', key.slice(0, 32));
}

function replacesDependency({ path: file, before, after }: FileVersions): boolean {
  const name = path.posix.basename(file);
  const isLock = isLockFile(file) || name.startsWith('lock.');
  if (!isLock && !manifestNames.has(name) && !name.startsWith('requirements')) return false;
  const listPins = (text: string | null) =>
    (text ?? '')
      .split('\n')
      .map((line) => line.trim().replace(/,$/, ''))
      // In a manifest, a bare version is the project's own.
      .filter((line) => VERSION.test(line) && (isLock || !/^\W*version\b/.test(line)));
  const kept = new Set(listPins(after));
  return listPins(before).some((line) => !kept.has(line));
}
