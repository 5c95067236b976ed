import * as z from 'zod/mini';
import { parseStored } from '../../platform/store/parse-stored.js';
import { type FinalResult, OUTCOMES } from '../verdict/index.js';
import type { Manifest } from './manifest.js';

const text = z.string();
const texts = z.array(text);
const time = text.check(z.refine((value) => !Number.isNaN(Date.parse(value))));
const amount = z.number();
const places = z.array(z.object({ file: text }));

const manifestSchema = z.object({
  task_id: text,
  run_id: text,
  title: z.optional(text),
  client: z.optional(text),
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
  proof: z.nullish(z.object({ functions: places, claims: z.array(z.object({ text })), changed_expectations: texts })),
  iterations: z.record(text, amount),
  tiers: z.record(text, z.object({ result: text, cost_usd: amount })),
  attempts: z.array(z.object({ number: amount, tier: text, files: places, dropped_edits: texts, cost_usd: amount })),
  tokens: z.object({ input: amount, output: amount }),
  cost_usd: amount,
  files_changed: places,
  interface_changes: places,
  callers: places,
  change_radius: z.nullable(z.object({ exceeded: texts })),
  cascade: z.object({ triggered: z.boolean(), affected_tasks: texts }),
  agent: z.nullish(z.object({ runs: z.array(z.object({ outcome: text })) })),
  warnings: texts,
});

export function parseManifest(file: string, bytes: Uint8Array): Manifest {
  return parseStored<unknown>(file, bytes, manifestSchema) as Manifest;
}
