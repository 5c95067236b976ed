// One worker serves a home, and the commands that it starts end with it, so the turns can be kept in its memory.
import { getClient } from '@temporalio/activity';
import { TestTurns, TurnQueue } from '../features/dispatch/index.js';
import { type GateEvidence, type GateName, type GateResult, willRun } from '../features/gates/index.js';
import { MustWait, WAKE_SIGNAL } from '../features/journal/index.js';
import type { OpenRun } from '../features/runs/index.js';

interface Turns {
  agents: TurnQueue;
  gates: TurnQueue;
  tests: TestTurns;
}

const dispatches = new Map<string, Turns>();

const CLASH =
  "The tests failed beside another task's and passed alone, as those with a fixed port do. They now run one suite at a time.";

/**
 * Runs `work` in one of its dispatch's slots. With none free the step ends, and is run again when its turn has come.
 * Outside a dispatch there is no limit.
 */
export async function inTurn<T>(run: OpenRun, kind: 'agents' | 'gates', work: () => Promise<T>): Promise<T> {
  const queue = findTurns(run)?.[kind];
  if (!queue) return work();
  if (!queue.take(run.request.workflowId)) throw new MustWait('turn', `Every slot for ${kind} is taken.`);
  try {
    return await work();
  } finally {
    queue.release();
  }
}

/** The same for a gate. One that runs the tests may have to run again, alone. */
export function inGateTurn(
  run: OpenRun,
  name: GateName,
  work: (isInDoubt?: (result: GateResult) => boolean) => Promise<GateEvidence>,
): Promise<GateEvidence> {
  const tests = name === 'test' || name === 'proof' ? findTurns(run)?.tests : undefined;
  if (!tests) return inTurn(run, 'gates', work);
  const turn = {
    waiter: run.request.workflowId,
    needsSolitude: name === 'proof' && run.request.gates.some((gate) => gate.name === 'test' && willRun(gate)),
    run: work,
    onDoubt: () => run.report('note', `Gate ${name}: other tests ran beside it, so it runs again alone`),
    onClash: () => run.warn(CLASH),
  };
  return tests.take(turn);
}

export function findTurns({ request }: OpenRun): Turns | undefined {
  const { dispatch, child, runId } = request;
  if (!dispatch) return undefined;
  const key = child?.parent.runId ?? runId;
  if (!dispatches.has(key)) {
    const gates = openQueue(dispatch.gateSlots);
    const tests = new TestTurns(gates, dispatch.gateSlots);
    dispatches.set(key, { agents: openQueue(dispatch.agentSlots), gates, tests });
  }
  return dispatches.get(key);
}

export function forgetTurns(runId: string): void {
  dispatches.delete(runId);
}

function openQueue(slots: number): TurnQueue {
  const { workflow } = getClient();
  // A workflow that the signal does not reach has ended, or looks again by itself.
  return new TurnQueue(
    slots,
    (workflowId) =>
      void workflow
        .getHandle(workflowId)
        .signal(WAKE_SIGNAL)
        .catch(() => {}),
  );
}
