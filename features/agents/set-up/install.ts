// Every file is worked out before the first is written, so that one that is refused leaves all as they were.
import path from 'node:path';
import { writeAtomically } from '../../../platform/files/files.js';
import type { Repository } from '../../../platform/git/repository.js';
import type { Client } from '../clients/client.js';
import { CLIENTS } from '../clients/index.js';
import { forgetSighting } from '../hooks/sightings.js';
import { type ClientFile, listClientFiles } from './client-files.js';
import { explainHiding } from './hidden-servers.js';
import { isHooked } from './inspect.js';
import type { Program } from './program.js';
import {
  encodeSettings,
  forgetMerge,
  readSettings,
  recallSettings,
  rememberMerge,
  removeSettings,
} from './settings-file.js';

export interface FileChange extends Pick<ClientFile, 'file' | 'parts'> {
  state: 'changed' | 'unchanged' | 'theirs';
  /** Why the file is not made, though the client lacks it. */
  obstacle?: string;
}

/** Throws what `installClient` would or, with no program, `removeClient`. It writes nothing. */
export async function checkClient(repository: Repository, client: Client, program?: Program): Promise<void> {
  await (program ? planInstall(repository, client, program) : planRemoval(repository, client));
}

export async function installClient(repository: Repository, client: Client, program: Program): Promise<FileChange[]> {
  const plans = await planInstall(repository, client, program);
  for (const { file, holdsHooks, state, before, text = '', bytes } of plans) {
    if (state !== 'changed') continue;
    await rememberMerge(repository, file, { before, after: text });
    await writeAtomically(path.join(repository.root, file), bytes);
    // A client may want a hook trusted again once it has changed.
    if (holdsHooks) await forgetSighting(repository, client);
  }
  return plans;
}

export async function removeClient(repository: Repository, client: Client): Promise<FileChange[]> {
  const plans = await planRemoval(repository, client);
  for (const { file, state, text, bytes } of plans) {
    if (state === 'changed' && text === undefined) await removeSettings(repository, file, bytes);
    else if (state === 'changed') await writeAtomically(path.join(repository.root, file), bytes);
    await forgetMerge(repository, file);
  }
  await forgetSighting(repository, client);
  return plans;
}

async function planInstall(repository: Repository, client: Client, program: Program) {
  const plans = await planFiles(repository, listClientFiles(client), (each, text) => each.add(text, program));
  const spare = async (plan: (typeof plans)[number]) => {
    const obstacle = await explainHiding(repository, plan.file);
    return obstacle ? { ...plan, state: 'unchanged' as const, obstacle } : plan;
  };
  return Promise.all(plans.map(spare));
}

async function planRemoval(repository: Repository, client: Client) {
  const needed = await listOthersFiles(repository, client);
  const files = listClientFiles(client).filter(({ file }) => !needed.includes(file));
  return planFiles(repository, files, (each, _text, before) => before && each.remove(before));
}

/** Two clients can share a list of servers. Sentinel stays in it until both are unhooked. */
async function listOthersFiles(repository: Repository, client: Client): Promise<string[]> {
  const others = CLIENTS.filter((each) => each !== client);
  const hooked = await Promise.all(others.map((each) => isHooked(repository, each).catch(() => false)));
  return others.flatMap((each, index) => (hooked[index] ? listClientFiles(each).map(({ file }) => file) : []));
}

async function planFiles(
  repository: Repository,
  files: ClientFile[],
  edit: (each: ClientFile, text: string | undefined, before: string | undefined) => string | undefined,
) {
  const plan = async (each: ClientFile) => {
    const current = await readSettings(repository, each.file);
    if (!current && each.isOptional) return [];
    const before = await recallSettings(repository, each.file, current?.text);
    const text = edit(each, current?.text, before);
    const unchanged: FileChange['state'] = current && each.isTheirs?.(current.text) ? 'theirs' : 'unchanged';
    const state: FileChange['state'] = text === current?.text ? unchanged : 'changed';
    const bytes = state === 'changed' ? encodeSettings(each.file, current, text ?? each.empty) : Buffer.of();
    return [{ ...each, state, before, text, bytes }];
  };
  return (await Promise.all(files.map(plan))).flat();
}
