// A session's records are in the git folder: no edit to the working tree reaches them, and linked worktrees share them.
import { readdir, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { exists, ifExists, writeJson } from '../../../platform/files/files.js';
import { withLock } from '../../../platform/files/lock.js';
import { git } from '../../../platform/git/git.js';
import { keepAlive, sentinelRef } from '../../../platform/git/own-refs.js';
import type { Repository } from '../../../platform/git/repository.js';
import { isReadable, readStored } from '../../../platform/store/read-stored.js';
import { type AgentStart, digestValue, newSessionState, type SessionState, type Terms } from './session.js';
import * as z from 'zod/mini';

const SESSIONS = 'sessions';
/** Clients keep a session for about as long. */
const KEPT_MS = 30 * 24 * 3600 * 1000;

const text = z.string();
const startSchema = z.object({
  base: z.optional(z.object({ rev: text })),
  terms: z.optional(z.object({ config: z.object({}), gates: z.array(z.object({})), ownFiles: z.array(text) })),
});
const stateSchema = z.object({
  format_version: z.literal(1),
  failures: z.record(text, z.number()),
  passes: z.array(z.object({ conditions: text, tree: text })),
  escalations: z.array(z.object({ agent: text, trees: z.array(text) })),
  notices: z.array(z.object({ agent: text, text })),
  relayed: z.optional(z.array(text)),
});

/** Whether the hooks have recorded any agent's start in this repository. */
export function hasSessions({ commonDir }: Repository): Promise<boolean> {
  return exists(path.join(commonDir, 'sentinel', SESSIONS));
}

/** The configs on which the main agents of the recorded sessions began. */
export async function listSessionConfigs({ commonDir }: Repository): Promise<Terms['config'][]> {
  const folder = path.join(commonDir, 'sentinel', SESSIONS);
  const files = (await ifExists(readdir(folder, { recursive: true }))) ?? [];
  const ofMainAgents = files.filter((file) => /\/AGENT-\w+\.\w+\.json$/.test(file));
  const starts = await Promise.all(ofMainAgents.map((file) => readStartFile(path.join(folder, file)).catch(() => {})));
  return starts.flatMap((start) => start?.terms?.config ?? []);
}

export class SessionStore {
  private readonly name: string;
  private readonly folder: string;

  constructor(
    readonly repository: Repository,
    sessionId: string,
  ) {
    this.name = digestValue(sessionId);
    this.folder = path.join(repository.commonDir, 'sentinel', SESSIONS, this.name);
  }

  exists(): Promise<boolean> {
    return exists(this.folder);
  }

  /** Where the agent began in this checkout. */
  readStart(agent: string): Promise<AgentStart | undefined> {
    return readStartFile(path.join(this.folder, `${this.startName(agent)}.json`));
  }

  /** The same for any checkout, since an agent can move into a worktree. */
  async readAnyStart(agent: string): Promise<AgentStart | undefined> {
    const name = (await ifExists(readdir(this.folder)))?.find((each) => each.startsWith(`${agent}.`));
    return name === undefined ? undefined : readStartFile(path.join(this.folder, name));
  }

  async writeStart(agent: string, start: AgentStart): Promise<void> {
    const name = this.startName(agent);
    // A config can hold keys.
    await writeJson(path.join(this.folder, `${name}.json`), start, 0o600);
    if (start.base) await keepAlive(this.repository, { [`${SESSIONS}/${this.name}/${name}`]: start.base.rev });
  }

  async readState(): Promise<SessionState> {
    return (await readStored(path.join(this.folder, 'state.json'), stateSchema)) ?? newSessionState();
  }

  /** `change` is first tried on a copy, since most hooks change nothing and then need no lock. */
  async update<T>(change: (state: SessionState) => T): Promise<T> {
    const copy = await this.readState();
    const before = JSON.stringify(copy);
    const tried = change(copy);
    if (JSON.stringify(copy) === before) return tried;
    return withLock(path.join(this.folder, 'state.lock'), async () => {
      const state = await this.readState();
      const result = change(state);
      await writeJson(path.join(this.folder, 'state.json'), state, 0o600);
      return result;
    });
  }

  /** Removes the other sessions that have long been quiet, with their refs. Returns their agents. */
  async pruneOthers(): Promise<string[]> {
    const parent = path.dirname(this.folder);
    const agents: string[] = [];
    for (const name of (await ifExists(readdir(parent))) ?? []) {
      const folder = path.join(parent, name);
      const times = await ifExists(stat(folder));
      if (name === this.name || !times || Date.now() - times.mtimeMs < KEPT_MS) continue;
      if (!(await isSessionReadable(folder))) continue;
      const refs = sentinelRef(`${SESSIONS}/${name}/`);
      const deletions = await git(this.repository, ['for-each-ref', '--format=delete %(refname)', refs]);
      if (deletions) await git(this.repository, ['update-ref', '--stdin'], { input: `${deletions}\n` });
      agents.push(...((await ifExists(readdir(folder))) ?? []).map((file) => file.replace(/\..*/, '')));
      await rm(folder, { recursive: true, force: true });
    }
    return agents;
  }

  private startName(agent: string): string {
    return `${agent}.${digestValue(this.repository.gitDir, 8)}`;
  }
}

async function readStartFile(file: string): Promise<AgentStart | undefined> {
  const start = (await readStored(file, startSchema)) as AgentStart | undefined;
  // The first release had no proof gate.
  if (start?.terms) start.terms.config.proof ??= { exempt: [] };
  return start;
}

async function isSessionReadable(folder: string): Promise<boolean> {
  const names = ((await ifExists(readdir(folder))) ?? []).filter((name) => name.endsWith('.json'));
  const check = (name: string) =>
    isReadable(path.join(folder, name), name === 'state.json' ? stateSchema : startSchema);
  return (await Promise.all(names.map(check))).every(Boolean);
}
