import { findClient } from '../../features/agents/index.js';
import { UserError } from '../../platform/errors.js';
import { openRepository } from '../../platform/git/repository.js';
import { allowModelHosts } from '../init/allow-host.js';
import { checkClients, setUpClient, undoClient } from '../init/client.js';
import { writeConfigFile } from '../init/config-file.js';
import { addConstitutionRules } from '../init/constitution.js';
import { setUpGitHook, undoGitHook } from '../init/git-hook.js';
import { type OutputOptions, printResult } from '../output.js';
import { openProject } from '../project.js';

interface Options extends OutputOptions {
  allowHost?: string | true;
  agent?: string[];
  claude?: boolean;
  gitHook?: boolean;
  undo?: boolean;
}

export async function run(options: Options): Promise<number> {
  const changes = await initialise(options);
  printResult(options, { changes }, changes);
  return 0;
}

async function initialise({ allowHost, agent = [], claude, gitHook, undo }: Options): Promise<string[]> {
  const clients = new Set([...(claude ? ['claude'] : []), ...agent].map(findClient));
  if (clients.size > 0 || gitHook) {
    const repository = await openRepository(process.cwd(), process.env);
    await checkClients(repository, clients, undo);
    const changes: string[] = [];
    for (const client of clients) changes.push(...(await (undo ? undoClient : setUpClient)(repository, client)));
    if (clients.size > 0 && !undo) changes.push(...(await addConstitutionRules(repository.root)));
    return gitHook ? [...changes, ...(await (undo ? undoGitHook : setUpGitHook)(repository))] : changes;
  }
  if (undo) throw new UserError('--undo takes back `init --agent NAME` or `init --git-hook`. Give both flags.');
  const project = await openProject();
  if (allowHost) return allowModelHosts(project, allowHost);
  const { enabled, install_git_hook } = project.config.review;
  return [
    ...(await writeConfigFile(project)),
    ...(await addConstitutionRules(project.root)),
    ...(enabled && install_git_hook ? await setUpGitHook(project.repository) : []),
  ];
}
