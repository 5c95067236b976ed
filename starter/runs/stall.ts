import type { Stall } from '../../features/report/index.js';
import { openRunIds } from '../../features/runs/index.js';
import { isAlive } from '../../platform/process/identity.js';
import { localCluster } from '../../platform/temporal/cluster.js';
import { liveRecord, readRecord } from '../../platform/temporal/records.js';

/** Tells why a run that says it is running is not moving, if it is not. It starts nothing. */
export async function watchForStalls(home: string): Promise<(runId: string) => Stall | undefined> {
  const [open, worker, server] = await Promise.all([
    openRunIds(home),
    liveRecord(home, 'worker'),
    readRecord(home, 'server'),
  ]);
  // An outside cluster's health is not known here.
  const isOwnServer = server !== undefined && worker?.serves?.address === localCluster(home, server).connection.address;
  const stall = !worker ? 'worker' : isOwnServer && !(await isAlive(server)) ? 'server' : undefined;
  return (runId) => (open.includes(runId) ? stall : 'elsewhere');
}
