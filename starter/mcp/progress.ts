import type { ServerContext } from '@modelcontextprotocol/server';
import type { Caller } from './call-command.js';

/** Clients give up on a call that stays silent, and one gate may run for many minutes. */
const REPEAT_MS = 5000;

/** Tells the client each step of `work`, if it asked for that. */
export async function withProgress<T>({ mcpReq }: ServerContext, work: (caller: Caller) => Promise<T>): Promise<T> {
  const { signal, _meta: { progressToken } = {} } = mcpReq;
  if (progressToken === undefined) return work({ signal });

  let progress = 0;
  let step = 'Starting';
  const tell = (message: string) => {
    step = message;
    if (signal.aborted) return;
    const params = { progressToken, progress: ++progress, message };
    // A client that has gone has cancelled the call too.
    mcpReq.notify({ method: 'notifications/progress', params }).catch(() => {});
  };
  const timer = setInterval(() => tell(step), REPEAT_MS);
  try {
    return await work({ signal, onLine: tell });
  } finally {
    clearInterval(timer);
  }
}
