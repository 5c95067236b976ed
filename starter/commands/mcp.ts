import { setTimeout as sleep } from 'node:timers/promises';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { createServer } from '../mcp/server.js';
import { readSessionStart } from '../mcp/session-start.js';
import { warn } from '../output.js';
import { stopSignal } from '../stop-signal.js';

/** A client gives a server only a few seconds to answer. */
const LONGEST_START_MS = 3000;

/** It returns once it serves. The open stdin keeps the process alive, and its end cancels the calls under way. */
export async function run(): Promise<number> {
  let start = readSessionStart();
  await Promise.race([start.catch(() => {}), sleep(LONGEST_START_MS, undefined, { ref: false })]);
  // What could not be read then, such as a repository that was still to be made, is read at the next call.
  const findStart = () => (start = start.catch(readSessionStart));
  const connection = serveStdio(() => createServer(findStart), { onerror: ({ message }) => warn(message) });
  stopSignal().addEventListener('abort', () => void connection.close());
  return 0;
}
