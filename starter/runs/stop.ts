import { WorkflowNotFoundError } from '@temporalio/client';
import type { OpenRun } from '../../adapters/store/open-run.js';
import type { Manifest } from '../../core/report/manifest.js';
import type { Runtime } from '../runtime/index.js';
import { followRun } from './follow.js';

/** Ends a run and waits until it has cleaned up. */
export async function stopRun(runtime: Runtime, run: OpenRun, home: string, how: 'cancel' | 'halt'): Promise<Manifest> {
  const handle = runtime.client.workflow.getHandle(run.request.workflowId);
  await (how === 'cancel' ? handle.cancel() : handle.signal('halt')).catch((error: unknown) => {
    // It has just ended by itself.
    if (!(error instanceof WorkflowNotFoundError)) throw error;
  });
  return followRun(runtime, run, { home, wait: true, isAnswered: true });
}
