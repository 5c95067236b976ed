import {
  ActivityCancellationType,
  ApplicationFailure,
  condition,
  scheduleActivity,
  setHandler,
} from '@temporalio/workflow';
import type { Steps } from '../activities/index.js';
import { choosePauseMs, explainGivingUp, isWait, type Wait, type WaitKind } from '../features/journal/contract.js';
import { MAX_TRIES, nameActivityType, type RunRef } from '../features/runs/contract.js';
import { wake } from './messages.js';

type InputOf<Name extends keyof Steps> = Parameters<Steps[Name]>[0];
type ResultOf<Name extends keyof Steps> = Exclude<Awaited<ReturnType<Steps[Name]>>, Wait>;

/** Time for git and parsing in a very large repository, on top of what a command or a model may take. */
const OWN_WORK_SECONDS = 600;

/** Each workflow has a module, and so a count, of its own. */
let wakings = 0;

/**
 * Takes a step, and again for as long as it has to wait. `summary` is its line in the Web UI, and `waitsSeconds`
 * the limit of the command or model that it calls.
 */
export async function step<Name extends keyof Steps>(
  name: Name,
  input: InputOf<Name>,
  summary: string,
  waitsSeconds = 0,
): Promise<ResultOf<Name>> {
  const waitingSince: Partial<Record<WaitKind, number>> = {};
  for (let failedTries: number | undefined; ;) {
    const seen = wakings;
    const result = await scheduleActivity<ResultOf<Name> | Wait>(
      nameActivityType(name),
      [{ ...input, step: name, failedTries }],
      {
        summary,
        startToCloseTimeout: Math.ceil(OWN_WORK_SECONDS + waitsSeconds) * 1000,
        heartbeatTimeout: '10s',
        // Cleaning up must not race an activity that is still editing.
        cancellationType: ActivityCancellationType.WAIT_CANCELLATION_COMPLETED,
        retry: { maximumAttempts: MAX_TRIES, initialInterval: '500ms' },
      },
    );
    if (!isWait(result)) return result;
    ({ failedTries } = result);
    const since = (waitingSince[result.waitsFor] ??= Date.now());
    const pauseMs = choosePauseMs(result.waitsFor, Date.now() - since);
    if (pauseMs === undefined) throw ApplicationFailure.nonRetryable(explainGivingUp(result), 'UserError');
    // A signal that came before there was a handler is delivered now.
    setHandler(wake, () => {
      wakings++;
    });
    await condition(() => wakings !== seen, Math.max(pauseMs, result.leastPauseMs ?? 0), { summary: result.reason });
  }
}

export function takeCheckout({ runId }: RunRef): Promise<void> {
  return step('checkout.take', { runId }, 'Take the checkout');
}
