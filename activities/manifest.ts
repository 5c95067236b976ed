import { isAncestor } from '../adapters/git/repository.js';
import { updateCheckoutState } from '../adapters/store/checkout-state.js';
import { readKnownFailures, writeKnownFailures } from '../adapters/store/known-failures.js';
import type { OpenRun } from '../adapters/store/open-run.js';
import { publishMember, publishRun } from '../adapters/store/publish-run.js';
import { readManifest } from '../adapters/store/reports.js';
import { UserError } from '../core/errors.js';
import { withoutMended } from '../core/gates/known-failures.js';
import type { Manifest } from '../core/report/manifest.js';
import { memberManifest } from '../core/report/member-manifest.js';
import { isOpen, isPass, type Outcome } from '../core/run/outcome.js';
import type { RunResult } from '../core/run/protocol.js';
import { membersOf } from '../core/run/request.js';
import { rememberRepair } from './fix-memory.js';
import { recallGate } from './gate.js';
import { forgetReview } from './review.js';

/** Writes the manifest, the patch, the summary and the log entry. Each later call replaces them. */
export async function manifest(run: OpenRun, outcome: Outcome): Promise<RunResult> {
  const { finalResult, reason } = outcome;
  if (!isOpen(finalResult)) run.record.paused = false;
  if (isPass(finalResult)) await rememberRepair(run);
  const written = await publishRun(run, { finalResult, reason });
  // The tasks of a dispatch have each had their own verdict.
  if (!isOpen(finalResult) && !run.record.children) await rememberVerdict(run, written);
  if (isPass(finalResult)) await Promise.all([forgetMendedFailures(run), forgetReview(run)]);
  return { finalResult: written.final_result };
}

/** Writes one task's share of a run that judged several. */
export async function taskManifest(run: OpenRun, { taskId }: { taskId: string }): Promise<RunResult> {
  const { request, origin } = run;
  const whole = await readManifest(origin.root, request.id, request.runId);
  const task = request.tasks.find(({ id }) => id === taskId);
  if (!whole || !task) throw new UserError(`The run of ${request.id} has no verdict on ${taskId}.`);
  return { finalResult: (await publishMember(run, whole, task)).final_result };
}

async function rememberVerdict({ request, record, origin: repository }: OpenRun, whole: Manifest): Promise<void> {
  const shares = membersOf(request).map((task) => memberManifest(whole, task, request, record.scan));
  await updateCheckoutState(repository, async (state) => {
    for (const { task_id: id, final_result: finalResult } of [whole, ...shares]) {
      state.passed = state.passed.filter((each) => each !== id);
      if (!isPass(finalResult)) continue;
      state.passed.push(id);
      delete state.unfinished[id];
      delete state.starts[id];
    }
    const isAllJudged = isPass(whole.final_result) && record.scan?.leftToOthers.length === 0;
    // A later --base leaves the commits before it unseen.
    const leavesGap =
      request.base.source === 'flag' &&
      state.verified !== undefined &&
      !(await isAncestor(repository, request.base.rev, state.verified));
    // An agent's own start says nothing of the commits before it.
    if (isAllJudged && !leavesGap && !request.isPinned) state.verified = record.checkpoint?.commit ?? record.head;
  });
}

async function forgetMendedFailures(run: OpenRun): Promise<void> {
  const { tests, errors } = run.request.knownFailures;
  const report = tests.length + errors.length > 0 && (await recallGate(run, run.record.gatesFrom, 'test'))?.report;
  if (report) await writeKnownFailures(run.repository, withoutMended(await readKnownFailures(run.repository), report));
}
