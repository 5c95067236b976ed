import { type Client, deriveAgentId, type HookInput, SessionStore } from '../../features/agents/index.js';
import { openRepository, type Repository } from '../../platform/git/repository.js';

/** One firing of a hook. */
export interface HookCall {
  client: Client;
  input: HookInput;
  /** The id of the agent's manifests. */
  agent: string;
  repository: Repository;
  store: SessionStore;
  /** Aborted at the hook's deadline. */
  signal: AbortSignal;
}

/** Moves into the agent's folder. Undefined when sentinel itself started the agent, and so gates it already. */
export async function openCall(client: Client, input: HookInput, signal: AbortSignal): Promise<HookCall | undefined> {
  const { store, folder } = await findSession(input);
  const { repository } = store;
  if ((await repositoryAt(process.env.SENTINEL_CHECKOUT))?.commonDir === repository.commonDir) return undefined;
  process.chdir(folder);
  return { client, input, agent: deriveAgentId(input), repository, store, signal };
}

/** `cwd` follows the agent, also out of its repository or into a nested one. Its work is still where it began. */
async function findSession({ cwd = process.cwd(), sessionId, projectFolder }: HookInput) {
  const here = await repositoryAt(cwd);
  for (const folder of projectFolder ? [cwd, projectFolder] : []) {
    const repository = folder === cwd ? here : await repositoryAt(folder);
    const store = repository && new SessionStore(repository, sessionId);
    if (store && (await store.exists())) return { store, folder };
  }
  // Asked again, git says what is wrong with the folder.
  return { store: new SessionStore(here ?? (await openRepository(cwd, process.env)), sessionId), folder: cwd };
}

async function repositoryAt(folder: string | undefined): Promise<Repository | undefined> {
  return folder ? openRepository(folder, process.env).catch(() => undefined) : undefined;
}
