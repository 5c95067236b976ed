import { closeRun } from '../adapters/store/close-run.js';
import type { RunRef } from '../core/run/protocol.js';
import { type Dependencies, withHeartbeats } from './step.js';

/** The last step of every run. */
export function close({ home }: Dependencies, { runId }: RunRef): Promise<void> {
  return withHeartbeats(async () => {
    await closeRun(home, runId, 'The run ended, and its verdict could not be written.');
  });
}
