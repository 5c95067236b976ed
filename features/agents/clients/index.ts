import { UserError } from '../../../platform/errors.js';
import { claude } from './claude.js';
import type { Client } from './client.js';
import { codex } from './codex.js';
import { copilot } from './copilot.js';
import { cursor } from './cursor.js';
import { gemini } from './gemini.js';
import { opencode } from './opencode.js';

export const CLIENTS: Client[] = [claude, codex, gemini, copilot, cursor, opencode];

/** Whose hook it is when the call names no client. */
export const DEFAULT_CLIENT = claude;

export function findClient(name: string): Client {
  const client = CLIENTS.find((each) => each.name === name.toLowerCase());
  if (client) return client;
  throw new UserError(`--agent ${name}: the clients are ${CLIENTS.map((each) => each.name).join(', ')}.`);
}
