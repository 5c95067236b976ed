import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { UserError } from '../../core/errors.js';
import { ifExists } from '../files/files.js';

/** A file of the build that this module is part of. */
export function builtFile(name: string): string {
  return fileURLToPath(new URL(`../../${name}`, import.meta.url));
}

export async function readBuildId(): Promise<string> {
  const id = await ifExists(readFile(builtFile('build-id'), 'utf8'));
  if (!id) throw new UserError('This copy of sentinel is not fully built. Run `npm run build` in its folder.');
  return id.trim();
}
