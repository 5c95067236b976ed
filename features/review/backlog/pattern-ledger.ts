import path from 'node:path';
import { writeJson } from '../../../platform/files/files.js';
import { DEFAULT_THRESHOLDS, type Ledger, type Pattern, slugify } from '../commits/patterns.js';
import { PATTERNS_FILE } from './paths.js';
import { createFileReader, type FileReader, isRecord, readUserJson } from './user-files.js';
import * as z from 'zod/mini';

const VERSION = '1.0';

/** People and other tools write it too, so only a pattern's description is required. */
const patternSchema = z.looseObject({ description: z.string() });
const ledgerSchema = z.looseObject({ patterns: z.optional(z.array(patternSchema)) });

/** Keys that sentinel does not know are kept. */
export async function readPatternLedger(root: string, read: FileReader = createFileReader(root)): Promise<Ledger> {
  const stored = (await readUserJson(read, PATTERNS_FILE, ledgerSchema)) ?? {};
  const { version = VERSION, patterns = [], thresholds } = stored;
  const given = isRecord(thresholds) ? thresholds : {};
  const threshold = (key: keyof typeof DEFAULT_THRESHOLDS, spelledInSpec: string = key) =>
    [given[key], given[spelledInSpec]].find(isCount) ?? DEFAULT_THRESHOLDS[key];
  return {
    ...stored,
    version: String(version as string),
    patterns: patterns.map(restorePattern),
    thresholds: {
      ...given,
      recurring: threshold('recurring'),
      escalateToSoftGate: threshold('escalateToSoftGate', 'escalate_to_soft_gate'),
      escalateToHardGate: threshold('escalateToHardGate', 'escalate_to_hard_gate'),
    },
  };
}

/** Saves what `change` does to the ledger, if it does anything. The caller holds the backlog's lock. */
export async function updatePatternLedger<T>(root: string, change: (ledger: Ledger) => Promise<T> | T): Promise<T> {
  const ledger = await readPatternLedger(root);
  const before = JSON.stringify(ledger);
  const result = await change(ledger);
  if (JSON.stringify(ledger) !== before) await writeJson(path.join(root, PATTERNS_FILE), ledger);
  return result;
}

function restorePattern(stored: z.infer<typeof patternSchema>): Pattern {
  const text = (value: unknown, otherwise: string) => (typeof value === 'string' ? value : otherwise);
  return {
    ...stored,
    id: text(stored.id, slugify(stored.description)),
    description: stored.description,
    category: text(stored.category, 'techDebt'),
    occurrences: Number(stored.occurrences) || 0,
    files: Array.isArray(stored.files) ? stored.files.map(String) : [],
    first_seen: text(stored.first_seen, ''),
    last_seen: text(stored.last_seen, ''),
    escalated_to_rules: stored.escalated_to_rules === true,
  };
}

function isCount(value: unknown): value is number {
  return typeof value === 'number' && value >= 1;
}
