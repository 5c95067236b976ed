import path from 'node:path';
import { exists } from '../../../platform/files/files.js';
import { type Pattern, recurringIn } from '../commits/patterns.js';
import { PATTERNS_FILE } from './paths.js';

/** For an agent's context, which does without them when the ledger is damaged. A review names the damage. */
export async function readRecurring(root: string): Promise<Pattern[]> {
  // This runs on every prompt, and most projects have no ledger.
  if (!(await exists(path.join(root, PATTERNS_FILE)).catch(() => false))) return [];
  const { readPatternLedger } = await import('./pattern-ledger.js');
  return readPatternLedger(root).then(recurringIn, () => []);
}
