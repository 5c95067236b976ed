import { type Client, CLIENTS, isHooked, listStepsLeft } from '../../features/agents/index.js';
import { readErrorMessage } from '../../platform/errors.js';
import type { Repository } from '../../platform/git/repository.js';
import { findProgram } from '../init/client.js';
import type { Check } from './checks.js';

export async function checkClients(repository: Repository): Promise<Check[]> {
  const checks = (await Promise.all(CLIENTS.map((client) => checkClient(repository, client)))).flat();
  if (checks.length > 0) return checks;
  const names = CLIENTS.map(({ name }) => name).join('|');
  return [{ name: 'hooks', status: 'ok', detail: `no client is hooked; \`sentinel init --agent ${names}\` adds one` }];
}

async function checkClient(repository: Repository, client: Client): Promise<Check[]> {
  const name = `${client.name} hooks`;
  try {
    if (!(await isHooked(repository, client))) return [];
    const steps = await listStepsLeft(repository, client, await findProgram(repository, client));
    if (steps.length > 0) return [{ name, status: 'warning', detail: steps.join(' ') }];
    return [{ name, status: 'ok', detail: `${client.title} has run its stop hook here` }];
  } catch (error) {
    return [{ name, status: 'warning', detail: readErrorMessage(error) }];
  }
}
