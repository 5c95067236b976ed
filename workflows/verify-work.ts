import { CancellationScope, isCancellation } from '@temporalio/workflow';
import type { Outcome } from '../core/run/outcome.js';
import type { Decision, RunInput, RunResult } from '../core/run/protocol.js';
import { conclude, failureOutcome } from './conclude.js';
import { judge } from './judge.js';
import { Ladder } from './ladder.js';
import { Decisions } from './messages.js';
import { step, takeCheckout } from './steps.js';
import { showResult, tell } from './story.js';

/** One run: of a task, of a wave, or of whatever has changed. However it ends, its manifest is written. */
export async function verifyWork(run: RunInput): Promise<RunResult> {
  const work = new CancellationScope();
  const ladder = new Ladder(run);
  let isHalted = false;
  const decisions = new Decisions(() => {
    isHalted = true;
    work.cancel();
  });

  let outcome: Outcome;
  let cancellation: unknown;
  try {
    outcome = run.skip ? { finalResult: run.skip } : await work.run(() => verify(run, ladder, decisions));
  } catch (error) {
    if (!isCancellation(error)) outcome = failureOutcome(error);
    else outcome = { finalResult: 'HALTED', reason: isHalted ? 'The run was halted.' : 'The run was cancelled.' };
    if (isCancellation(error) && !isHalted) cancellation = error;
  }
  const result = await CancellationScope.nonCancellable(() => conclude(run, outcome, ladder.attempts > 0));
  if (cancellation) throw cancellation;
  return result;
}

async function verify(run: RunInput, ladder: Ladder, decisions: Decisions): Promise<Outcome> {
  const { runId } = run;
  await takeCheckout(run);
  const outcome = (await judge(run, ladder)) ?? (await weighRepair(run, decisions));
  const hasPassed = outcome.finalResult === 'PASSED' || outcome.finalResult === 'PASSED_WITH_CASCADE';
  if (hasPassed && run.checkpoint) tell('Checkpoint', await step('checkpoint', { runId }, 'Commit the verified work'));
  return outcome;
}

/** A repair within budget passes. One beyond it is cascaded to the pending tasks, in human-gated mode once approved. */
async function weighRepair(run: RunInput, decisions: Decisions): Promise<Outcome> {
  const { runId } = run;
  for (let isApproved = !run.humanGated; ;) {
    const { withinBudget, summary } = await step('radius', { runId }, 'Measure the radius of the repair');
    tell('Radius', summary);
    if (withinBudget) return { finalResult: 'PASSED' };
    tell('Affected tasks', await step('traceImpact', { runId }, 'Find the affected tasks'));

    if (!isApproved) {
      isApproved = (await awaitDecision(run, decisions)) === 'approve';
      await takeCheckout(run);
      if (!isApproved || (await step('hasTreeChanged', { runId }, 'Look for edits made during the pause'))) {
        const stop = await judge(run);
        if (stop) return stop;
        continue;
      }
    }
    await step('manifest', { runId, finalResult: 'RUNNING' }, 'Write the manifest, before the cascade');
    tell('Cascade', await step('cascade', { runId }, 'Tell the pending tasks'));
    return { finalResult: 'PASSED_WITH_CASCADE' };
  }
}

async function awaitDecision(run: RunInput, decisions: Decisions): Promise<Decision | undefined> {
  const { runId } = run;
  decisions.open();
  await step('pause', { runId }, 'Pause: send approve, review, retry or halt');
  showResult(run, 'WAITING');
  tell('Waiting for you', 'send the signal approve to cascade, review to see the diff, retry to check again, or halt');
  let decision = await decisions.next();
  for (; decision === 'review'; decision = await decisions.next()) {
    await step('showReview', { runId }, 'Show the diff, and stay paused');
    tell('Review', `the diff is in ${run.reportFolder}/diff.patch`);
  }
  decisions.close();
  showResult(run, 'RUNNING');
  tell('Decision', decision ?? 'none');
  return decision;
}
