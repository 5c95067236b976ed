import path from 'node:path';
import { writeJson } from '../files/files.js';
import { DISMISSED_FILE } from './paths.js';
import { damaged, type FileReader, isRecord, readerOf, readUserJson } from './user-files.js';

export interface Dismissal {
  fingerprint: string;
  date: string;
  ticket?: string;
  reason?: string;
}

export async function readDismissals(read: FileReader): Promise<Dismissal[]> {
  const { dismissed = [] } = (await readUserJson(read, DISMISSED_FILE)) ?? {};
  const isDismissal = (entry: unknown) => isRecord(entry) && typeof entry.fingerprint === 'string';
  if (!Array.isArray(dismissed) || !dismissed.every(isDismissal)) {
    throw damaged(DISMISSED_FILE, '"dismissed" is not a list of entries with a fingerprint');
  }
  return dismissed as Dismissal[];
}

export async function readDismissedFingerprints(read: FileReader): Promise<Set<string>> {
  return new Set((await readDismissals(read)).map(({ fingerprint }) => fingerprint));
}

/** The caller holds the backlog's lock. */
export async function addDismissal(root: string, dismissal: Dismissal): Promise<void> {
  const earlier = await readDismissals(readerOf(root));
  if (earlier.some(({ fingerprint }) => fingerprint === dismissal.fingerprint)) return;
  await writeJson(path.join(root, DISMISSED_FILE), { format_version: 1, dismissed: [...earlier, dismissal] });
}
