// `wait` and `cancel`, for a review.
import type { ReviewReport } from '../../features/review/index.js';
import type { OpenRun } from '../../features/runs/index.js';
import { UserError } from '../../platform/errors.js';
import { type OutputOptions, printResult } from '../output.js';
import { type Checkout, withOpenRuns } from '../runs/find-run.js';
import { printReview } from '../views/review.js';
import { followReview } from './follow.js';
import { readReviewReport } from './read-report.js';

type Options = OutputOptions & { id: string };

const matchReviewId = (id: string) => (run: OpenRun) => run.request.review !== undefined && run.answersTo(id);

export async function waitForReview(checkout: Checkout, options: Options): Promise<number> {
  const { repository } = checkout;
  const report =
    (await withOpenRuns(checkout, matchReviewId(options.id), ([run], runtime) => followReview(runtime, run))) ??
    (await readReviewReport(repository.root, options.id));
  if (!report)
    throw new UserError('No review is open, and the last one, if any, left no report. Run `sentinel review`.');
  return printReview(report, options);
}

export async function cancelReviews(checkout: Checkout, options: Options): Promise<number> {
  const reports = await withOpenRuns(checkout, matchReviewId(options.id), async (runs, runtime) => {
    const ended: ReviewReport[] = [];
    for (const run of runs) ended.push(await followReview(runtime, run, AbortSignal.abort()));
    return ended;
  });
  if (!reports) throw new UserError('No review is open.');
  printResult(
    options,
    { runs: reports },
    reports.map(({ final_result: ending, reason }) => `Review: ${ending}. ${reason}`),
  );
  return 0;
}
