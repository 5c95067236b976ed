import type { Decision, RunInput } from '../core/run/protocol.js';
import type { Decisions } from './messages.js';
import { step } from './steps.js';
import { showResult, tell } from './story.js';

/** Calls `pause`, then waits for a person. `review` shows the diff and goes on waiting; `halt` cancels the wait. */
export async function awaitDecision(
  run: RunInput,
  decisions: Decisions,
  choices: string,
  pause: () => Promise<void>,
): Promise<Decision | undefined> {
  decisions.open();
  await pause();
  showResult(run, 'WAITING');
  tell('Waiting for you', `send a signal: ${choices}`);
  let decision = await decisions.next();
  for (; decision === 'review'; decision = await decisions.next()) {
    await step('showReview', { runId: run.runId }, 'Show the diff, and stay paused');
    tell('Review', `the diff is in ${run.reportFolder}/diff.patch`);
  }
  decisions.close();
  showResult(run, 'RUNNING');
  tell('Decision', decision ?? 'none');
  return decision;
}
