import {
  checkClient,
  type Client,
  type FileChange,
  findOwnProgram,
  installClient,
  removeClient,
} from '../../features/agents/index.js';
import type { Repository } from '../../platform/git/repository.js';
import { builtFile } from '../../platform/temporal/build.js';
import { warn } from '../output.js';
import { refuseAgents } from '../runs/under-gate.js';

/** How this client's hooks call this installation. */
export function findProgram({ root, env }: Repository, { projectWord }: Client) {
  return findOwnProgram(root, builtFile('starter/cli.js'), env, projectWord);
}

/** One refused file stops the command, and so must do that before any client's files are written. */
export async function checkClients(repository: Repository, clients: Iterable<Client>, isUndo?: boolean): Promise<void> {
  for (const client of clients)
    await checkClient(repository, client, isUndo ? undefined : await findProgram(repository, client));
}

export async function setUpClient(repository: Repository, client: Client): Promise<string[]> {
  const program = await findProgram(repository, client);
  const changes = await installClient(repository, client, program);
  if (!program.isPortable) {
    warn('The hooks name a path on this machine. To share them, install sentinel in the project and run this again.');
  }
  const lines = changes.map((change) => {
    const { file, state } = change;
    const parts = nameParts(change);
    if (change.obstacle) return change.obstacle;
    if (state === 'theirs') return describeTheirs(file);
    if (state === 'changed') return parts ? `Added ${parts} to ${file}.` : `Wrote ${file}.`;
    return parts ? `${file} has ${parts} already.` : `${file} is up to date.`;
  });
  return changes.some(({ state }) => state === 'changed') ? [...lines, client.nextStep] : lines;
}

export async function undoClient(repository: Repository, client: Client): Promise<string[]> {
  await refuseAgents(repository, `init --agent ${client.name} --undo`);
  const lines = (await removeClient(repository, client)).flatMap((change) => {
    const { file, state } = change;
    const parts = nameParts(change);
    if (state === 'changed') return parts ? `Removed ${parts} from ${file}.` : `Removed ${file}.`;
    return state === 'theirs' ? describeTheirs(file) : [];
  });
  return lines.length > 0 ? lines : [`There is nothing of sentinel's to remove for ${client.title}.`];
}

function nameParts({ parts }: FileChange): string | undefined {
  return parts.length > 0 ? `sentinel's ${parts.join(' and ')}` : undefined;
}

function describeTheirs(file: string): string {
  return `${file} was written or edited by someone else, and is left as it is.`;
}
