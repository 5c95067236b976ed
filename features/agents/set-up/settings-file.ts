// Reads and writes a client's file in its own encoding, and remembers what it held before.
import { lstat, readFile, rm, rmdir } from 'node:fs/promises';
import path from 'node:path';
import { UserError } from '../../../platform/errors.js';
import { ifExists, writeAtomically, writeJson } from '../../../platform/files/files.js';
import type { Repository } from '../../../platform/git/repository.js';
import { readStored } from '../../../platform/store/read-stored.js';
import { canEncode, type DecodedText, decodeText, encodeText } from '../../../platform/text/encoding.js';
import { refuseFile } from './json-settings.js';
import * as z from 'zod/mini';

/** The merged settings cannot tell whether the file, or an empty list in it, was there before. This can. */
const mergeSchema = z.object({ before: z.optional(z.string()), after: z.string() });

const NEW_FILE = { encoding: 'utf8', bom: false } as const;

export async function readSettings({ root }: Repository, file: string): Promise<DecodedText | undefined> {
  const bytes = await ifExists(readFile(path.join(root, file)));
  const current = bytes && decodeText(bytes);
  if (bytes && !current) throw refuseFile({ file }, 'it is not text');
  return current;
}

/** The text from before the merge or, if the file has been edited since, today's. */
export async function recallSettings(repository: Repository, file: string, text?: string): Promise<string | undefined> {
  const merge = await readStored(locateMergeFile(repository, file), mergeSchema);
  return merge?.after === text ? merge?.before : text;
}

export async function rememberMerge(repository: Repository, file: string, merge: z.infer<typeof mergeSchema>) {
  // Settings can hold keys.
  await writeJson(locateMergeFile(repository, file), { format_version: 1, ...merge }, 0o600);
}

export async function forgetMerge(repository: Repository, file: string): Promise<void> {
  await rm(locateMergeFile(repository, file), { force: true });
}

export function encodeSettings(file: string, current: DecodedText | undefined, text: string): Buffer {
  const settings = { ...(current ?? NEW_FILE), text };
  if (!canEncode(text, settings.encoding)) throw new UserError(`Save ${file} as UTF-8 first.`);
  return encodeText(settings);
}

/** A link stays, and its target is left with `emptied`. */
export async function removeSettings({ root }: Repository, file: string, emptied: Uint8Array): Promise<void> {
  const target = path.join(root, file);
  if ((await lstat(target)).isSymbolicLink()) return writeAtomically(target, emptied);
  await rm(target);
  // A folder that holds anything else refuses to go.
  for (let folder = path.dirname(target); folder !== root; folder = path.dirname(folder)) {
    await rmdir(folder).catch(() => {});
  }
}

function locateMergeFile({ gitDir }: Repository, file: string): string {
  const name = file.replace(/^\./, '').replaceAll('/', '-');
  return path.join(gitDir, 'sentinel', name.endsWith('.json') ? name : `${name}.json`);
}
