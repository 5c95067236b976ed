import path from 'node:path';
import { type KnownFailures, NO_KNOWN_FAILURES } from '../../core/gates/known-failures.js';
import type { Repository } from '../../core/run/request.js';
import { readJson, writeJson } from '../files/files.js';

// The list is outside the working tree, so no edit of an agent's can extend it. Linked worktrees share it.
const fileOf = ({ commonDir }: Repository) => path.join(commonDir, 'sentinel/known-failures.json');

export async function readKnownFailures(repository: Repository): Promise<KnownFailures> {
  const { tests, errors } = (await readJson<KnownFailures>(fileOf(repository))) ?? NO_KNOWN_FAILURES;
  return { tests, errors };
}

export function writeKnownFailures(repository: Repository, known: KnownFailures): Promise<void> {
  return writeJson(fileOf(repository), { format_version: 1, ...known });
}
