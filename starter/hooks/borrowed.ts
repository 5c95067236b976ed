// Some clients also run another's hooks. Such a call gates their work only where they have no hook of their own.
import { type HookName, isHooked } from '../../features/agents/index.js';
import type { HookCall } from './call.js';

/** A file that was added during the session may not be loaded, so only a hook that has fired counts. */
export async function isLeftToOwnHook({ client, repository, store }: HookCall, name: HookName): Promise<boolean> {
  if (!(await isHooked(repository, client, name).catch(() => false))) return false;
  return name === 'session-start' || (await store.readState()).hasOwnHooks === true;
}
