// Whether a call that failed is made again, and when.
import type { ModelError } from '../../platform/models/model.js';
import { forHistory, MustWait } from '../journal/index.js';
import { type ModelCaller, Outage } from './caller.js';

const LONGEST_RETRY_AFTER_MS = 120_000;
const OVERLOAD_PATIENCE_MS = 150_000;
const SHORTEST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 30_000;

/** Throws so that the step is repeated, if the outage may pass. It returns when the error is final. */
export async function retryIfWorthIt(
  run: ModelCaller,
  call: { name: string; label: string },
  error: ModelError,
): Promise<void> {
  const { kind, message, isOverload, retryAfterMs = 0 } = error;
  if (kind !== 'transient' || retryAfterMs > LONGEST_RETRY_AFTER_MS) return;
  if (!isOverload) {
    if (run.isLastTry) return;
    await run.report('working', `${call.label}: ${message} Trying again`);
    throw new Outage(forHistory(run, message), retryAfterMs);
  }
  // A step's few tries are over in seconds. So the workflow waits out an overload, which uses up none of them.
  const waitedMs = (await run.recall<number>(`waited-${call.name}`)) ?? 0;
  if (waitedMs >= OVERLOAD_PATIENCE_MS) return;
  const pauseMs = Math.ceil(Math.max(SHORTEST_PAUSE_MS, Math.min(waitedMs, LONGEST_PAUSE_MS), retryAfterMs));
  await run.keep(`waited-${call.name}`, waitedMs + pauseMs);
  await run.report('working', `${call.label}: ${message} Trying again in ${Math.ceil(pauseMs / 1000)} s`);
  throw new MustWait('model', message, pauseMs);
}
