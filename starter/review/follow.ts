import type { ReviewReport } from '../../features/review/index.js';
import type { OpenRun } from '../../features/runs/index.js';
import { UserError } from '../../platform/errors.js';
import { followProgress } from '../runs/follow-progress.js';
import type { Runtime } from '../runtime/index.js';
import { readReviewReport } from './read-report.js';

/** Shows a review's progress until it ends. `cancelOn` cancels it, and it is then followed until it has cleaned up. */
export function followReview(runtime: Runtime, run: OpenRun, cancelOn?: AbortSignal): Promise<ReviewReport> {
  return followProgress(runtime, run, {
    cancelOn,
    async onEnd(failure = 'the cause is unknown') {
      const report = await readReviewReport(run.origin.root, run.request.runId);
      if (!report) throw new UserError(`The review ended and its report could not be written: ${failure}`);
      return report;
    },
  });
}
