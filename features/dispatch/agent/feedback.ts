// Why an agent's run was not accepted: for the record, and for its next run.
import { forHistory } from '../../journal/index.js';
import { buildManifest, findFault } from '../../report/index.js';
import type { AgentRunOutcome } from '../../runs/index.js';
import type { Outcome } from '../../verdict/index.js';
import { describeFailure } from '../agent-prompt.js';
import type { UnitSite } from '../sites.js';

/** What the agent is told next time. */
export interface Feedback {
  text: string;
  /** Its work has to be moved onto the branch's new head first. */
  isBehind: boolean;
  /** Set when it ended in an error halfway. What `text` asked of it then still stands. */
  cutShort?: string;
}

export function recallFeedback(run: UnitSite): Promise<Feedback | null | undefined> {
  return run.recall<Feedback | null>('feedback');
}

/** Notes why the scan or a gate stopped the work. `canMend` is false when another run of the agent would not help. */
export async function noteRejection(run: UnitSite, outcome: Outcome): Promise<{ failure: string; canMend: boolean }> {
  const { request, record } = run;
  const manifest = buildManifest({ request, record, outcome, stats: [], now: new Date() });
  const stuck = manifest.gates.find(({ unverifiable }) => unverifiable);
  const last = run.work.runs.at(-1);
  if (last) last.fault = findFault(manifest) ?? null;
  await noteFailure(run, 'failed', manifest.reason, { text: describeFailure(manifest), isBehind: false });
  return {
    failure: forHistory(run, manifest.reason),
    canMend: !stuck || (stuck.name === 'test' && stuck.command !== null),
  };
}

/** With no `feedback`, the agent is told what it was told last time. */
export async function noteFailure(
  run: UnitSite,
  outcome: AgentRunOutcome,
  why: string,
  feedback?: Feedback,
): Promise<void> {
  const last = run.work.runs.at(-1);
  if (last) Object.assign(last, { outcome, why });
  if (feedback) await run.keep('feedback', feedback);
  await run.report('bad', `Agent run ${last?.number} is not accepted: ${why}`);
}
