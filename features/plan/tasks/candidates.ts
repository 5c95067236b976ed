import { readdir, readFile, realpath } from 'node:fs/promises';
import path from 'node:path';
import { glob } from 'tinyglobby';
import { exists, ifExists } from '../../../platform/files/files.js';
import { decodeText } from '../../../platform/text/encoding.js';

export interface Search {
  root: string;
  cwd: string;
  env: NodeJS.ProcessEnv;
  branch?: string;
}

const BRANCH_FOLDERS = ['.specify/specs', 'specs', '.kiro/specs', 'openspec/changes'];
const FEATURE_FILES = [
  'specs/**/tasks.md',
  '.specify/specs/**/tasks.md',
  '.kiro/specs/**/tasks.md',
  'openspec/changes/*/tasks.md',
];

/** The files that could be the task file, in groups, the likeliest first. Nothing tells those of one group apart. */
export async function candidateGroups(search: Search): Promise<string[][]> {
  const pointedAt = await findPointedAt(search);
  if (pointedAt) return [[pointedAt]];

  const { root } = search;
  const features = await findFeatureFiles(root);
  const atRoot = await taskFileIn(root);
  // A root tasks.md that links to a feature's file says which feature is meant.
  const target = atRoot && (await realpath(atRoot));
  for (const file of features) if ((await realpath(file)) === target) return [[file]];
  return [features.sort(), atRoot ? [atRoot] : []].filter((group) => group.length > 0);
}

/** Most projects have none of these folders, and are spared loading the search. */
async function findFeatureFiles(root: string): Promise<string[]> {
  const names = new Set((await ifExists(readdir(root)))?.map((name) => name.toLowerCase()));
  if (!FEATURE_FILES.some((pattern) => names.has(pattern.slice(0, pattern.indexOf('/'))))) return [];
  return glob(FEATURE_FILES, { cwd: root, absolute: true, caseSensitiveMatch: false, deep: 5 });
}

async function findPointedAt({ root, cwd, branch }: Search): Promise<string | undefined> {
  const under = (parents: string[], name?: string) => (name ? parents.map((dir) => path.resolve(root, dir, name)) : []);
  const nearby = await firstTaskFileIn(foldersUpTo(root, cwd));
  if (nearby) return nearby;

  const [pointer] = under(['.'], await readSetting(path.join(root, '.dk/context.json'), ['tasks_file']));
  // The pointer is absolute, so in a copy of the project it still names the original's file.
  if (pointer && isInside(root, pointer) && (await exists(pointer))) return pointer;

  const feature = await readSetting(path.join(root, '.specify/feature.json'), ['feature_directory', 'name']);
  return firstTaskFileIn([
    path.join(root, '.dk'),
    ...under(['.specify', '.', 'specs', '.specify/specs'], feature),
    ...under(BRANCH_FOLDERS, branch),
    ...under(BRANCH_FOLDERS, branch?.split('/').at(-1)),
  ]);
}

async function firstTaskFileIn(folders: string[]): Promise<string | undefined> {
  return (await Promise.all(folders.map(taskFileIn))).find(Boolean);
}

async function taskFileIn(folder: string): Promise<string | undefined> {
  const names = ((await ifExists(readdir(folder))) ?? []).filter((name) => name.toLowerCase() === 'tasks.md');
  const name = names.includes('tasks.md') ? 'tasks.md' : names[0];
  return name && (await exists(path.join(folder, name))) ? path.join(folder, name) : undefined;
}

/** From `cwd` upwards, without the root itself. */
function foldersUpTo(root: string, cwd: string): string[] {
  return isInside(root, cwd) ? [cwd, ...foldersUpTo(root, path.dirname(cwd))] : [];
}

function isInside(root: string, file: string): boolean {
  const relative = path.relative(root, file);
  return relative !== '' && relative.split(path.sep)[0] !== '..' && !path.isAbsolute(relative);
}

/** Another tool's hint. One that cannot be read is no hint. */
async function readSetting(file: string, keys: string[]): Promise<string | undefined> {
  try {
    const settings = JSON.parse(decodeText(await readFile(file))?.text ?? '') as Record<string, unknown>;
    return keys.map((key) => settings[key]).find((value): value is string => typeof value === 'string' && value !== '');
  } catch {
    return undefined;
  }
}
