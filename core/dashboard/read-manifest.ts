// Tells a manifest that the page can show from a damaged one.
import * as z from 'zod';
import type { Manifest } from '../report/manifest.js';
import { type FinalResult, OUTCOMES } from '../run/outcome.js';

const text = z.string();
const texts = z.array(text);
const time = text.refine((value) => !Number.isNaN(Date.parse(value)));
const amount = z.number();
const places = z.array(z.object({ file: text }));

const SHOWN_FIELDS = z.object({
  task_id: text,
  run_id: text,
  tasks: texts,
  started_at: time,
  timestamp: time,
  duration_seconds: amount,
  final_result: z.enum(Object.keys(OUTCOMES) as FinalResult[]),
  reason: text,
  task_change: z.object({ files: texts, breaking_changes: places }),
  findings: places,
  ignored_findings: places,
  gates: z.array(z.object({ name: text, status: text, failing: texts, excused: texts })),
  tiers: z.record(text, z.object({ result: text, cost_usd: amount })),
  attempts: z.array(z.object({ number: amount, tier: text, files: places, dropped_edits: texts, cost_usd: amount })),
  tokens: z.object({ input: amount, output: amount }),
  cost_usd: amount,
  files_changed: places,
  interface_changes: places,
  callers: places,
  change_radius: z.object({ exceeded: texts }).nullable(),
  cascade: z.object({ triggered: z.boolean(), affected_tasks: texts }),
  agent: z.object({ runs: z.array(z.object({ outcome: text })) }).nullish(),
  warnings: texts,
});

/** Throws a sentence that says what is wrong. */
export function parseManifest(json: string): Manifest {
  const value = parseJson(json);
  const [issue] = SHOWN_FIELDS.safeParse(value).error?.issues ?? [];
  if (!issue) return value as Manifest;
  throw new Error(
    issue.path.length > 0 ? `"${issue.path.join('.')}" is missing or wrong.` : 'The file holds no manifest.',
  );
}

function parseJson(json: string): unknown {
  try {
    return JSON.parse(json.replace(/^\uFEFF/, ''));
  } catch {
    // The parser's own message quotes the file.
    throw new Error('The file is not valid JSON.');
  }
}
