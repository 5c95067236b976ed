import { WorkflowNotFoundError } from '@temporalio/client';
import { unlockCheckout } from '../../adapters/store/checkout-lock.js';
import { OpenRun } from '../../adapters/store/open-run.js';
import { publishRun } from '../../adapters/store/publish-run.js';
import { readManifest } from '../../adapters/store/reports.js';
import { withLock } from '../../adapters/files/lock.js';
import path from 'node:path';
import { isOpen } from '../../core/run/outcome.js';
import type { Repository } from '../../core/run/request.js';
import type { Runtime } from '../runtime/index.js';

/** Looking at the open runs and starting one happen under this lock, so two commands never start the same run. */
export function withLaunchLock<T>({ gitDir }: Repository, work: () => Promise<T>): Promise<T> {
  return withLock(path.join(gitDir, 'sentinel/launch.lock'), work);
}

/** The checkout's runs that Temporal still holds open, oldest first. Call it under the launch lock. */
export async function liveRuns(runtime: Runtime, home: string, root: string): Promise<OpenRun[]> {
  const live: OpenRun[] = [];
  for (const run of await OpenRun.list(home, root)) {
    if (await isRunning(runtime, run)) live.push(run);
    else await closeAbandoned(home, run.request.runId);
  }
  return live;
}

/** A workflow that was terminated, or never started, ran no cleanup. Its manifest must not go on saying that it runs. */
export async function closeAbandoned(home: string, runId: string): Promise<void> {
  const run = await OpenRun.open(home, runId);
  if (!run) return;
  const manifest = await readManifest(run.origin.root, run.request.id, runId).catch(() => undefined);
  if (manifest && isOpen(manifest.final_result)) {
    await publishRun(run, { finalResult: 'ERROR', reason: 'The workflow ended without a verdict. Was it terminated?' });
  }
  await unlockCheckout(run.origin, runId);
  await run.remove();
}

async function isRunning({ client }: Runtime, { request }: OpenRun): Promise<boolean> {
  try {
    return (await client.workflow.getHandle(request.workflowId).describe()).status.name === 'RUNNING';
  } catch (error) {
    if (error instanceof WorkflowNotFoundError) return false;
    throw error;
  }
}
