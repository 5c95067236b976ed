// What the page's buttons do. They alone need Temporal, whose client is slow to load.
import {
  explainStall,
  needsDecision,
  type Reply,
  type Row,
  type RunKey,
  type SignalRequest,
  writeCommand,
} from '../../features/report/index.js';
import { UserError } from '../../platform/errors.js';
import { followReview } from '../review/follow.js';
import { answerRun } from '../runs/answer.js';
import { type Checkout, withOpenRuns } from '../runs/find-run.js';
import { watchForStalls } from '../runs/stall.js';
import { stopRun } from '../runs/stop.js';
import type { RunIndex } from './run-index.js';

export async function answer(checkout: Checkout, index: RunIndex, request: SignalRequest): Promise<Reply> {
  const row = index.require(request, 'run');
  if (!needsDecision(row) || row.timestamp !== request.timestamp)
    throw new UserError(`${row.task_id} has moved on since this was shown, so nothing was sent.`);
  await refuseOtherHome(checkout, row, 'signal');
  const { manifest } = await answerRun(checkout, row.run_id, request.decision, row.task_id);
  return { final_result: manifest.final_result };
}

/** As `sentinel cancel` does. */
export async function stop(checkout: Checkout, index: RunIndex, key: RunKey): Promise<Reply> {
  const row = await requireOpen(checkout, index, key, 'cancel');
  const ended = await withOpenRuns<Reply>(checkout, row.run_id, ([run], runtime) =>
    row.kind === 'review' ? followReview(runtime, run, AbortSignal.abort()) : stopRun(runtime, run, 'cancel'),
  );
  if (!ended) throw new UserError(`The run of ${row.task_id} has ended already.`);
  return { final_result: ended.final_result };
}

/** Starts whichever of the server and the worker is down. Every open run then goes on. */
export async function resume(checkout: Checkout, index: RunIndex, key: RunKey): Promise<Reply> {
  const row = await requireOpen(checkout, index, key, 'wait');
  // Looking at the open runs also closes one whose workflow is gone.
  await withOpenRuns(checkout, row.run_id, async () => true);
  return { final_result: row.final_result };
}

async function requireOpen(checkout: Checkout, index: RunIndex, key: RunKey, verb: string) {
  const row = index.require(key, 'run', 'review');
  if (row.final_result !== 'RUNNING' && row.final_result !== 'WAITING')
    throw new UserError(`The run of ${row.task_id} has ended already.`);
  await refuseOtherHome(checkout, row, verb);
  return row;
}

async function refuseOtherHome({ home }: Checkout, row: Row, verb: string): Promise<void> {
  if ((await watchForStalls(home))(row.run_id) === 'elsewhere')
    throw new UserError(explainStall('elsewhere', writeCommand(verb, row.task_id)));
}
