import type { Repository } from '../../../platform/git/repository.js';
import type { Client } from '../clients/client.js';
import type { HookName } from '../hooks/events.js';
import { hasSighting } from '../hooks/sightings.js';
import { listClientFiles } from './client-files.js';
import { explainHiding } from './hidden-servers.js';
import { isSwitchedOff, listHooked } from './hook-list.js';
import type { Program } from './program.js';
import { readSettings } from './settings-file.js';

/** Whether the client's own settings call sentinel for that event or, without one, for any. */
export async function isHooked(repository: Repository, client: Client, name?: HookName): Promise<boolean> {
  const text = await readHookFile(repository, client);
  if (text === undefined || !client.hooks) return text !== undefined;
  return listHooked(client, client.hooks, text).some((each) => name === undefined || each === name);
}

/** What stands between a hooked client and a gated session, each in a sentence. */
export async function listStepsLeft(repository: Repository, client: Client, program: Program): Promise<string[]> {
  const steps: string[] = [];
  for (const each of listClientFiles(client)) {
    const text = (await readSettings(repository, each.file))?.text;
    if ((each.isOptional && text === undefined) || each.add(text, program) === text) continue;
    if (await explainHiding(repository, each.file)) continue;
    const fault = text === undefined ? 'is missing' : 'lacks a part, or calls another installation';
    steps.push(`${each.file} ${fault}.`);
  }
  if (steps.length > 0) steps.push(`Run \`sentinel init --agent ${client.name}\`.`);
  const { hooks } = client;
  if (hooks && isSwitchedOff(hooks, (await readHookFile(repository, client)) ?? '')) {
    return [...steps, `${hooks.offSwitch?.path.join('.')} in ${hooks.file} switches the hooks off.`];
  }
  return (await hasSighting(repository, client)) ? steps : [...steps, `No stop has been gated yet. ${client.nextStep}`];
}

async function readHookFile(repository: Repository, client: Client): Promise<string | undefined> {
  const file = listClientFiles(client).find(({ holdsHooks }) => holdsHooks)?.file;
  return file && (await readSettings(repository, file))?.text;
}
