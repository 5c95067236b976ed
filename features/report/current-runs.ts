import { sortNaturally } from '../../platform/text/order.js';
import { isOpen } from '../verdict/index.js';
import type { Manifest } from './manifest.js';

type Verdict = Pick<Manifest, 'task_id' | 'run_id' | 'verified_with' | 'result' | 'final_result' | 'reason'>;

/** Each task's latest run and any that is still open, in the order of the tasks' ids. */
export function currentRuns<Run extends Verdict>(newestFirst: Run[]): Run[] {
  const seen = new Set<string>();
  const current = newestFirst.filter(({ task_id: taskId, final_result: finalResult }) => {
    const isLatest = !seen.has(taskId);
    seen.add(taskId);
    return isLatest || isOpen(finalResult);
  });
  return sortNaturally(current, (run) => run.task_id);
}

/** A task's share is left waiting when its wave is resumed or terminated. */
export function withVerdictsOfWholes<Run extends Verdict>(runs: Run[]): Run[] {
  const wholes = new Map(runs.filter((run) => !run.verified_with).map((run) => [run.run_id, run]));
  return runs.map((share) => {
    const whole = wholes.get(share.run_id);
    if (!whole || !isOpen(share.final_result)) return share;
    return { ...share, result: whole.result, final_result: whole.final_result, reason: whole.reason };
  });
}
