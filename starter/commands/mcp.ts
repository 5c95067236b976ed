import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { createServer } from '../mcp/server.js';
import { warn } from '../output.js';
import { stopSignal } from '../stop-signal.js';

/** It returns at once. The open stdin keeps the process alive, and its end cancels the calls under way. */
export function run(): Promise<number> {
  const connection = serveStdio(createServer, { onerror: ({ message }) => warn(message) });
  stopSignal().addEventListener('abort', () => void connection.close());
  return Promise.resolve(0);
}
