import { Client, WorkflowNotFoundError } from '@temporalio/client';
import {
  DefaultLogger,
  GracefulShutdownPeriodExpiredError,
  NativeConnection,
  Runtime,
  Worker,
} from '@temporalio/worker';
import { createActivities } from '../activities/index.js';
import { identifySelf } from '../adapters/process/identity.js';
import { pollWhileAlive } from '../adapters/temporal/background.js';
import { builtFile } from '../adapters/temporal/build.js';
import { localCluster, outsideCluster, type Cluster } from '../adapters/temporal/cluster.js';
import { liveRecord, readRecord, writeRecord } from '../adapters/temporal/records.js';
import { UserError } from '../core/errors.js';
import { keepHouse } from './housekeeping.js';
import { watchHome } from './watch-home.js';

const SERVER_WAIT_MS = 90_000;

/**
 * Runs the worker that the home's record names, until it is signalled or the home is deleted. With no `onReady` it is
 * in the background, and also stops when idle.
 */
export async function serve(home: string, onReady?: (cluster: Cluster) => void): Promise<void> {
  const cluster = (await outsideCluster(home)) ?? (await awaitLocalCluster(home));
  Runtime.install({
    logger: new DefaultLogger('WARN'),
    telemetryOptions: { logging: { filter: { core: 'WARN', other: 'ERROR' }, forward: {} } },
    shutdownSignals: ['SIGINT', 'SIGTERM', 'SIGHUP'],
  });
  const connection = await NativeConnection.connect(cluster.connection);
  const client = new Client({ connection, namespace: cluster.namespace });
  const worker = await createWorker(home, cluster, connection, client);

  const record = await readRecord(home, 'worker');
  if (record?.pid !== process.pid) throw new UserError('The worker was stopped or replaced while it was starting.');
  const shutDown = () => {
    if (worker.getState() === 'RUNNING') worker.shutdown();
  };
  const watch = await watchHome(home, shutDown);
  const serves = { address: cluster.connection.address, fingerprint: cluster.fingerprint };
  await writeRecord(home, 'worker', { ...record, serves });
  onReady?.(cluster);
  const running = worker.run();
  let isRetiring = false;
  const stopWorker = () => {
    isRetiring = true;
    shutDown();
    return running.catch(() => {});
  };
  const housekeeping = keepHouse({ home, client, stopWorker: onReady ? undefined : stopWorker });
  try {
    await running;
    await connection.close();
  } catch (error) {
    // The next worker retries whatever did not end in time.
    if (!(error instanceof GracefulShutdownPeriodExpiredError)) throw error;
  } finally {
    if (isRetiring) await housekeeping;
    await watch.end();
  }
}

function createWorker(
  home: string,
  { namespace, taskQueue }: Cluster,
  connection: NativeConnection,
  client: Client,
): Promise<Worker> {
  return Worker.create({
    connection,
    namespace,
    taskQueue,
    workflowBundle: { codePath: builtFile('workflow-bundle.js') },
    activities: createActivities({ home, isRunOpen: (workflowId) => isRunOpen(client, workflowId) }),
    // How long a run waits for a worker that was killed, before another may take it.
    stickyQueueScheduleToStartTimeout: '1s',
    // A cancellation reaches an activity only in the answer to a heartbeat.
    maxHeartbeatThrottleInterval: '500ms',
    defaultHeartbeatThrottleInterval: '500ms',
    maxCachedWorkflows: 64,
    maxConcurrentWorkflowTaskExecutions: 16,
    // On shutdown, running activities are cancelled at once and get a few seconds to clean up.
    shutdownGraceTime: 0,
    shutdownForceTime: '6s',
  });
}

async function isRunOpen(client: Client, workflowId: string): Promise<boolean> {
  try {
    const { status } = await client.workflow.getHandle(workflowId).describe();
    return status.name === 'RUNNING';
  } catch (error) {
    if (error instanceof WorkflowNotFoundError) return false;
    throw error;
  }
}

/** The worker loads while the server starts, so the server's port may not be settled yet. */
async function awaitLocalCluster(home: string): Promise<Cluster> {
  const server = await pollWhileAlive(await identifySelf(), SERVER_WAIT_MS, async () => {
    const record = await liveRecord(home, 'server');
    return record?.ready ? record : undefined;
  });
  if (!server) throw new UserError('No Temporal server became ready for the worker.');
  return localCluster(home, server);
}
