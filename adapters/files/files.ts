import { randomBytes } from 'node:crypto';
import { mkdir, open, readFile, realpath, rename, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { hasCode } from '../../core/errors.js';

/** Resolves to undefined where the path does not exist. */
export async function ifExists<T>(operation: Promise<T>): Promise<T | undefined> {
  try {
    return await operation;
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR')) return undefined;
    throw error;
  }
}

export async function exists(file: string): Promise<boolean> {
  return (await ifExists(stat(file))) !== undefined;
}

/** Replaces a file so that no reader sees half of it. It keeps its mode, and a symlink keeps pointing at it. */
export async function writeAtomically(file: string, content: string | Uint8Array, mode?: number): Promise<void> {
  const target = (await ifExists(realpath(file))) ?? file;
  const wantedMode = mode ?? (await ifExists(stat(target)))?.mode;
  const temporary = path.join(path.dirname(target), `.sentinel-${randomBytes(6).toString('hex')}.tmp`);
  await mkdir(path.dirname(target), { recursive: true });
  try {
    const handle = await open(temporary, 'wx', wantedMode);
    try {
      await handle.writeFile(content);
      // The umask may have narrowed the mode.
      if (wantedMode !== undefined) await handle.chmod(wantedMode);
    } finally {
      await handle.close();
    }
    await rename(temporary, target);
  } catch (error) {
    await rm(temporary, { force: true });
    throw error;
  }
}

/** Reads a JSON file that sentinel itself wrote. */
export async function readJson<T>(file: string): Promise<T | undefined> {
  const text = await ifExists(readFile(file, 'utf8'));
  return text === undefined ? undefined : (JSON.parse(text) as T);
}

export async function writeJson(file: string, value: unknown, mode?: number): Promise<void> {
  await writeAtomically(file, `${JSON.stringify(value, null, 2)}\n`, mode);
}
