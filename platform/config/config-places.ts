// Where config files are. Nothing here loads a parser or the schema.
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { decodeText } from '../text/encoding.js';

export const OWN_NAMES = ['sentinel.yml', 'sentinel.yaml'];
export const DEV_KID_NAMES = ['dev-kid.yml', 'dev-kid.yaml', '.devkid/config.json'];
export const BACKLOG_NAMES = ['backlog.config.json'];

/** `cwd`, its parents, and last `root`. */
export function foldersUpTo(root: string, cwd: string): string[] {
  return cwd.startsWith(root + path.sep) ? [cwd, ...foldersUpTo(root, path.dirname(cwd))] : [root];
}

/** False when no config that could apply has the words that it takes to switch sentinel off. */
export async function maySwitchOff(root: string, cwd: string): Promise<boolean> {
  return (await readTexts(root, cwd, OWN_NAMES)).some((text) => text.includes('enabled') && /false/i.test(text));
}

/** False when no config that could apply names this key. */
export async function maySet(root: string, cwd: string, key: string): Promise<boolean> {
  const texts = await readTexts(root, cwd, [...OWN_NAMES, ...DEV_KID_NAMES, ...BACKLOG_NAMES]);
  return texts.some((text) => text.includes(key));
}

async function readTexts(root: string, cwd: string, names: string[]): Promise<string[]> {
  const files = foldersUpTo(root, cwd).flatMap((folder) => names.map((name) => path.join(folder, name)));
  const texts = await Promise.all(files.map((file) => readFile(file).then(decodeText, () => undefined)));
  return texts.flatMap((each) => each?.text ?? []);
}
