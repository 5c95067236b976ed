import {
  ActivityFailure,
  CancellationScope,
  ContinueAsNew,
  isCancellation,
  TimeoutFailure,
} from '@temporalio/workflow';
import type { Outcome } from '../features/verdict/contract.js';
import { failureOutcome } from './conclude.js';
import { Decisions } from './messages.js';

/**
 * Runs `work`, which a halt or a cancellation stops, and then `finish` with how it ended, which nothing stops.
 * A cancelled workflow still shows as cancelled.
 */
export async function stoppable<Result>(
  work: (decisions: Decisions) => Promise<Outcome>,
  finish: (outcome: Outcome) => Promise<Result>,
  { isPaused = false } = {},
): Promise<Result> {
  const scope = new CancellationScope();
  let isHalted = false;
  const decisions = new Decisions(() => {
    isHalted = true;
    scope.cancel();
  }, isPaused);

  let outcome: Outcome;
  let cancellation: unknown;
  try {
    outcome = await scope.run(() => work(decisions));
  } catch (thrown) {
    // A step whose worker has died cannot confirm a stop, and times out instead.
    const isOrphaned = thrown instanceof ActivityFailure && thrown.cause instanceof TimeoutFailure;
    // The next execution would know nothing of a stop that came during this one's last step.
    const isStopDue = (thrown instanceof ContinueAsNew || isOrphaned) && scope.consideredCancelled;
    const error = isStopDue ? await scope.cancelRequested.catch((stop: unknown) => stop) : thrown;
    if (!isCancellation(error)) outcome = failureOutcome(error);
    else outcome = { finalResult: 'HALTED', reason: isHalted ? 'The run was halted.' : 'The run was cancelled.' };
    if (isCancellation(error) && !isHalted) cancellation = error;
  }
  const result = await CancellationScope.nonCancellable(() => finish(outcome));
  if (cancellation) throw cancellation;
  return result;
}
