import { readdir } from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod/mini';
import { REPORT_FILE, REVIEW_ID, type ReviewReport } from '../../features/review/index.js';
import { runFolder, safeName } from '../../features/runs/index.js';
import { ifExists } from '../../platform/files/files.js';
import { parseStored } from '../../platform/store/parse-stored.js';
import { readStored } from '../../platform/store/read-stored.js';

const objects = z.array(z.object({}));
const reportSchema = z.object({
  timestamp: z.string(),
  cost_usd: z.number(),
  final_result: z.enum(['REVIEWED', 'SKIPPED', 'BLOCKED', 'ERROR', 'HALTED']),
  exit_code: z.number(),
  reason: z.string(),
  commits: objects,
  findings: objects,
  tickets: objects,
  gates: objects,
  warnings: z.array(z.string()),
});

export function parseReviewReport(file: string, bytes: Uint8Array): ReviewReport {
  return parseStored<unknown>(file, bytes, reportSchema) as ReviewReport;
}

export function locateReviewReport(root: string, runId: string): string {
  return path.join(root, runFolder(REVIEW_ID, safeName(runId)), REPORT_FILE);
}

/** The report of the review with that run id, or with `REVIEW` that of the latest. */
export async function readReviewReport(root: string, id: string): Promise<ReviewReport | undefined> {
  const runs = async () => (await ifExists(readdir(path.join(root, runFolder(REVIEW_ID, '')))))?.sort().at(-1);
  const runId = id.toUpperCase() === REVIEW_ID ? await runs() : id;
  if (runId === undefined) return undefined;
  return (await readStored<unknown>(locateReviewReport(root, runId), reportSchema)) as ReviewReport | undefined;
}
