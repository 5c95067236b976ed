import { identifySelf } from '../../adapters/process/identity.js';
import { stopProcess } from '../../adapters/temporal/background.js';
import { readBuildId } from '../../adapters/temporal/build.js';
import { readRecord, withRuntimeLock, writeRecord } from '../../adapters/temporal/records.js';
import { serve } from '../../worker/serve.js';
import { prepareSetting } from '../runtime/index.js';
import { notify, printResult } from '../output.js';
import { fetchBinaryIfNeeded, startCluster } from '../runtime/processes.js';

/** Makes this process the home's worker, until Ctrl-C. */
export async function run(options: { json?: boolean }): Promise<number> {
  const { setting } = await prepareSetting(notify);
  const { home } = setting;
  await fetchBinaryIfNeeded(setting);
  await withRuntimeLock(home, async () => {
    await startCluster(setting);
    if (await stopProcess(await readRecord(home, 'worker'))) notify('Took over from the worker that was running');
    await writeRecord(home, 'worker', { ...(await identifySelf()), buildId: await readBuildId() });
  });
  await serve(home, ({ connection: { address }, namespace, taskQueue }) => {
    printResult(options, { address, namespace, task_queue: taskQueue, pid: process.pid }, [
      `Serving ${taskQueue} at ${address}. Press Ctrl-C to stop.`,
    ]);
  });
  return 0;
}
