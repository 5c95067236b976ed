import { rememberRepair } from '../features/repair/index.js';
import {
  forgetMendedFailures,
  publishMembers,
  publishRun,
  readManifest,
  refuseUnseenPass,
  rememberVerdict,
} from '../features/report/index.js';
import { forgetReview } from '../features/review/index.js';
import { type OpenRun, requirePass, type RunResult } from '../features/runs/index.js';
import { type FinalResult, isOpen, isPass, type Outcome } from '../features/verdict/index.js';
import { UserError } from '../platform/errors.js';
import { describeRepair } from './attempt.js';
import { locateReviewMemory } from './review-gate.js';

/** Writes the manifest, the patch, the summary and the log entry. Each later call replaces them. */
export async function manifest(run: OpenRun, outcome: Outcome): Promise<RunResult> {
  await refuseUnseenPass(run, outcome);
  const { finalResult, reason } = outcome;
  if (!isOpen(finalResult)) run.record.paused = false;
  // The tasks of a dispatch have each had their own verdict.
  if (isPass(finalResult) && !run.record.children) requirePass(run.request.gates, run.record);
  if (isPass(finalResult)) await rememberRepair(describeRepair(run));
  const written = await publishRun(run, { finalResult, reason });
  // What happens on another branch says nothing of the user's checkout.
  const isHere = !run.request.dispatch?.isOnto;
  if (isHere && !isOpen(finalResult) && !run.record.children) await rememberVerdict(run, written);
  if (isPass(finalResult))
    await Promise.all([isHere && forgetMendedFailures(run), forgetReview(locateReviewMemory(run))]);
  return { finalResult: written.final_result };
}

/** Writes each task's share of a run that judged several. Returns their results, in the order of the members. */
export async function taskManifests(run: OpenRun): Promise<FinalResult[]> {
  const { request, origin } = run;
  const whole = await readManifest(origin.root, request.id, request.runId);
  if (!whole) throw new UserError(`The run of ${request.id} has no verdict on its tasks.`);
  return (await publishMembers(run, whole)).map((member) => member.final_result);
}
