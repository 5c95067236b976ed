import type { CallToolResult } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { describeBase } from '../../features/checkout/index.js';
import { describeFailure } from '../../features/dispatch/index.js';
import { listExcused } from '../../features/gates/index.js';
import type { Manifest } from '../../features/report/index.js';
import { UserError } from '../../platform/errors.js';
import { oneLine } from '../../platform/text/plain-text.js';
import { formatPlace, listSome } from '../../platform/text/wording.js';
import { type Caller, callForJson } from './call-command.js';
import type { SessionStart } from './session-start.js';

const MOST_ITEMS = 20;

/** Some clients show the model this in place of the text, so it holds the text too. */
export const verdictSchema = z.object({
  verified: z.boolean().describe('True only for a pass. Work that was skipped or deferred is not verified.'),
  final_result: z.string(),
  run_id: z.string(),
  report: z.string().describe('What to mend, and what was not checked.'),
});

export async function verify(task: string | undefined, start: SessionStart, caller: Caller): Promise<CallToolResult> {
  const flags = task === undefined ? [] : [`--task=${await findTaskKey(task, caller)}`];
  const manifest = await callForJson<Manifest>(['gate', '--for-mcp', ...flags], {
    ...caller,
    input: JSON.stringify(start),
  });
  const { result, final_result: finalResult, run_id: runId } = manifest;
  const report = describeVerdict(manifest);
  return {
    content: [{ type: 'text', text: report }],
    structuredContent: { verified: result === 'PASS', final_result: finalResult, run_id: runId, report },
    isError: result === 'ERROR',
  };
}

/** `--task` also takes an entry of the plan, which brings a test command of its own. An agent could write one. */
async function findTaskKey(wanted: string, caller: Caller): Promise<string> {
  const { file, tasks } = await callForJson<{ file: string; tasks: { key: string }[] }>(['tasks'], caller);
  const keys = tasks.map(({ key }) => key);
  const key = keys.find((each) => each.toLowerCase() === wanted.trim().toLowerCase());
  if (key) return key;
  throw new UserError(`${file} has no task ${oneLine(wanted, 80)}. Its tasks are: ${listSome(keys, MOST_ITEMS)}.`);
}

function describeVerdict(manifest: Manifest): string {
  const { result, final_result: finalResult, gates, findings, base, task_change: change } = manifest;
  const list = (title: string, items: string[]) =>
    items.length > 0 && oneLine(`${title}: ${listSome(items, MOST_ITEMS)}`);
  const warnings = findings.filter(({ blocking }) => !blocking).map((each) => `${formatPlace(each)}: ${each.message}`);
  return [
    `${result === 'PASS' ? 'Verified' : 'Not verified'} (${finalResult}). ${describeFailure(manifest)}`,
    list(
      'Gates that did not run',
      gates.filter(({ status }) => status === 'skipped').map(({ name, reason }) => `${name} (${reason})`),
    ),
    list('Failures that were not counted', gates.flatMap(listExcused)),
    list(
      'Not checked',
      change.left_to_other_tasks.map(({ file, task }) => `${file} (left to ${task})`),
    ),
    ...[...manifest.warnings, ...warnings].slice(0, MOST_ITEMS).map((warning) => oneLine(`Warning: ${warning}`)),
    base && `The change in ${process.cwd()} was measured from ${describeBase(base)}.`,
  ]
    .filter(Boolean)
    .join('\n');
}
