import { ActivityCancellationType, scheduleActivity } from '@temporalio/workflow';
import type { Activities } from '../activities/index.js';
import { MAX_TRIES, type RunRef } from '../core/run/protocol.js';

type InputOf<Name extends keyof Activities> = Parameters<Activities[Name]>[0];
type ResultOf<Name extends keyof Activities> = Awaited<ReturnType<Activities[Name]>>;

/** Time for git and parsing in a very large repository, on top of what a command or a model may take. */
const OWN_WORK_SECONDS = 600;

/** Runs an activity. `summary` is its line in the Web UI, and `waitsSeconds` the limit of what it waits for. */
export function step<Name extends keyof Activities>(
  name: Name,
  input: InputOf<Name>,
  summary: string,
  waitsSeconds = 0,
): Promise<ResultOf<Name>> {
  return scheduleActivity(name, [input], {
    summary,
    startToCloseTimeout: Math.ceil(OWN_WORK_SECONDS + waitsSeconds) * 1000,
    heartbeatTimeout: '10s',
    // Cleaning up must not race an activity that is still editing.
    cancellationType: ActivityCancellationType.WAIT_CANCELLATION_COMPLETED,
    retry: { maximumAttempts: MAX_TRIES, initialInterval: '500ms' },
  });
}

export async function takeCheckout({ runId }: RunRef): Promise<void> {
  for (let isOurs = false; !isOurs;) isOurs = await step('takeCheckout', { runId }, 'Take the checkout');
}
