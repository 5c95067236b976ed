// One worker serves a home, and the commands that it starts end with it, so the turns can be kept in its memory.
import pLimit, { type LimitFunction } from 'p-limit';
import type { OpenRun } from '../../adapters/store/open-run.js';
import { cancellation } from '../step.js';

const limits = new Map<string, LimitFunction>();

/** Runs `work` when one of its dispatch's slots is free. Outside a dispatch there is no limit. */
export function inTurn<T>({ request }: OpenRun, kind: 'agents' | 'gates', work: () => Promise<T>): Promise<T> {
  const { dispatch, child, runId } = request;
  if (!dispatch) return work();
  const key = `${child?.parent.runId ?? runId}/${kind}`;
  const limit = limits.get(key) ?? pLimit(kind === 'agents' ? dispatch.agentSlots : dispatch.gateSlots);
  limits.set(key, limit);
  const signal = cancellation();
  return new Promise<T>((resolve, reject) => {
    // Only the wait is given up on cancellation. Work that has begun ends by itself, after its cleanup.
    const leave = () => reject(signal.reason);
    signal.addEventListener('abort', leave);
    void limit(async () => {
      signal.removeEventListener('abort', leave);
      await (signal.aborted ? leave() : work().then(resolve, reject));
    });
  });
}

export function forgetTurns(runId: string): void {
  for (const key of limits.keys()) if (key.startsWith(`${runId}/`)) limits.delete(key);
}
