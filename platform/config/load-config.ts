import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { readErrorMessage, UserError } from '../errors.js';
import { ifExists } from '../files/files.js';
import { decodeText } from '../text/encoding.js';
import { BACKLOG_NAMES, DEV_KID_NAMES, foldersUpTo, OWN_NAMES } from './config-places.js';
import { readBacklogDialect, readDevKidDialect, readSentinelDialect } from './dialects.js';
import { resolveConfig } from './resolve-config.js';
import type { Config } from './schema.js';
import { type ConfigLayer, isSettings, type Settings } from './settings.js';

export interface LoadedConfig {
  config: Config;
  warnings: string[];
  /** `enabled` in Dev-Kid's file speaks of `start`, `plan` and `watch` alone. Only sentinel.yml switches off the agent gates. */
  agentsEnabled: boolean;
  /** The folder whose config applies, which is also where its commands run. */
  folder: string;
  /** The names of the files that were read, the one that wins first. */
  files: string[];
}

/** Gives a file's bytes, or nothing when it does not exist. */
export type ConfigReader = (file: string) => Promise<Uint8Array | undefined>;

const fromDisk: ConfigReader = (file) => ifExists(readFile(file));

/** Text pasted from a web page has these where it seems to have spaces. */
const NO_BREAK_SPACE = '\u00a0';

/** In order of precedence. Of each tool's names, the first that exists is read. */
const SOURCES = [
  { names: OWN_NAMES, read: readSentinelDialect },
  { names: DEV_KID_NAMES, read: readDevKidDialect },
  { names: BACKLOG_NAMES, read: readBacklogDialect },
];

/** Reads the config of the nearest folder that has any, from `cwd` up to the repository's root. */
export async function loadConfig(root: string, cwd: string, reader = fromDisk): Promise<LoadedConfig> {
  for (const folder of foldersUpTo(root, cwd)) {
    const layers = (await Promise.all(SOURCES.map((source) => readLayer(folder, source, reader)))).flat();
    if (layers.length > 0) return { ...resolveConfig(layers), folder, files: layers.map(({ file }) => file) };
  }
  return { ...resolveConfig([]), folder: root, files: [] };
}

async function readLayer(
  folder: string,
  { names, read }: (typeof SOURCES)[number],
  reader: ConfigReader,
): Promise<ConfigLayer[]> {
  for (const name of names) {
    const bytes = await reader(path.join(folder, name)).catch((error: unknown) => {
      throw new UserError(`${name} cannot be read: ${readErrorMessage(error)}`);
    });
    if (bytes) return [read(name, await parseDocument(name, bytes))];
  }
  return [];
}

async function parseDocument(name: string, bytes: Uint8Array): Promise<Settings> {
  const text = decodeText(bytes)?.text.replace(/\r\n?/g, '\n').replaceAll(NO_BREAK_SPACE, ' ');
  if (text === undefined) throw new UserError(`${name} is not a text file.`);
  const { parse } = await import('yaml');
  let document: unknown;
  try {
    document = name.endsWith('.json') ? JSON.parse(text) : parse(text, { merge: true, logLevel: 'error' });
  } catch (error) {
    throw new UserError(`${name} cannot be parsed: ${readErrorMessage(error).split('\n')[0]?.replace(/:$/, '.')}`);
  }
  document ??= {};
  if (!isSettings(document)) throw new UserError(`${name}: expected a mapping of settings.`);
  return document;
}
