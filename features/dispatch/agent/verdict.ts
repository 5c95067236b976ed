// A child's side of the merge queue.
import { UserError } from '../../../platform/errors.js';
import { forHistory } from '../../journal/index.js';
import type { MergeVerdict } from '../../runs/index.js';
import type { UnitSite } from '../sites.js';
import { requireDispatchPlan } from '../worktree.js';
import { noteFailure } from './feedback.js';

/** Takes the verdict from the queue's own record, so that no signal can claim a promotion that did not happen. */
export async function takeVerdict(run: UnitSite): Promise<MergeVerdict> {
  const { work } = run;
  const verdict = await run.readMergeVerdict();
  if (!verdict) throw new UserError(`The merge queue has no verdict on ${run.request.id}.`);
  const { kind, reason, output = '', commit, failures = [], isOverride } = verdict;
  if (kind !== 'landed') {
    await noteFailure(run, kind === 'red' ? 'red_merge' : 'conflict', reason, {
      text: output || reason,
      isBehind: true,
    });
    return { kind, reason: forHistory(run, reason) };
  }
  work.promoted = commit;
  const last = work.runs.at(-1);
  if (last?.outcome === 'unjudged' && !isOverride && !run.request.exemption) last.outcome = 'passed';
  if (isOverride) work.override = { at: new Date().toISOString(), reason: last?.why ?? '', failures };
  const { isOnto, branch } = requireDispatchPlan(run);
  await run.report(
    'good',
    `Promoted as ${commit?.slice(0, 8)}${isOnto ? ` on ${branch}` : ''}${isOverride ? ', by override' : ''}`,
  );
  return { kind, reason, isOverride };
}
