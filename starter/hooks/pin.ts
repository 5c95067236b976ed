// Works out the terms on which an agent is judged, for as long as its session lasts.
import path from 'node:path';
import { type AgentStart, deriveAgentId, isGated, type Terms } from '../../features/agents/index.js';
import { type Base, findBase, ownFileMatcher, readCheckoutState, takeSnapshot } from '../../features/checkout/index.js';
import { readKnownFailures } from '../../features/gates/index.js';
import { rootedTasks } from '../../features/plan/index.js';
import { type ConfigReader, loadConfig } from '../../platform/config/load-config.js';
import { UserError } from '../../platform/errors.js';
import { sentinelHome } from '../../platform/files/home.js';
import type { Repository } from '../../platform/git/repository.js';
import { loadTasks } from '../load-tasks.js';
import type { Project } from '../project.js';
import { readCommittedFiles } from '../runs/base-config.js';
import { resolveCommands } from '../runs/commands.js';
import { listOwnFiles, loadCompleters } from '../runs/subject.js';
import type { HookCall } from './call.js';

/** From the working tree, unless `read` gives the config. */
export async function pinTerms(call: HookCall, read?: ConfigReader): Promise<Terms> {
  const { repository } = call;
  const [root, cwd] = [repository.root, process.cwd()];
  return resolveTerms(call, { ...(await loadConfig(root, cwd, read)), root, cwd, repository, home: sentinelHome() });
}

/** Fills in what was not recorded when the agent began. The working tree's config may be the agent's own by now. */
export async function recoverStart(call: HookCall, recorded?: AgentStart): Promise<AgentStart & { terms: Terms }> {
  const { input, agent, repository, store } = call;
  const inherited = (await store.readAnyStart(deriveAgentId({ sessionId: input.sessionId })))?.terms;
  const terms = inherited
    ? { ...(await resolveTerms(call, pinnedProject(repository, inherited))), knownFailures: inherited.knownFailures }
    : await pinTerms(call, readCommittedFiles(repository, 'HEAD'));
  const base = recorded?.base ?? (isGated(terms) ? await usualBase(repository, terms) : undefined);
  const start = { format_version: 1 as const, base, terms };
  await store.writeStart(agent, start);
  return start;
}

export function pinnedProject(repository: Repository, { config, configFolder, folder, isEnabled }: Terms): Project {
  const { root } = repository;
  return {
    root,
    repository,
    config,
    agentsEnabled: isEnabled,
    folder: path.resolve(root, configFolder),
    cwd: path.resolve(root, folder),
    home: sentinelHome(),
    files: [],
    warnings: [],
  };
}

async function resolveTerms({ input }: HookCall, project: Project): Promise<Terms> {
  const { root, config } = project;
  const [{ gates, folder, exemption }, knownFailures, files] = await Promise.all([
    resolveCommands(project, { agent: { type: input.agentType } }),
    readKnownFailures(project.repository),
    readTaskFacts(project),
  ]);
  return {
    isEnabled: project.agentsEnabled,
    config,
    configFolder: path.relative(root, project.folder),
    gates,
    folder: path.relative(root, folder),
    exemption,
    knownFailures,
    ...files,
  };
}

/** A task file or a plan that cannot be read excuses nothing. */
export async function readTaskFacts(project: Project): Promise<Pick<Terms, 'ownFiles' | 'deferrableFiles'>> {
  try {
    const file = await loadTasks(project, undefined, () => {});
    const tasks = file ? rootedTasks(file, project.root) : [];
    const completers = await loadCompleters(project, tasks);
    const deferrableFiles = tasks.filter(({ key }) => completers.has(key)).flatMap(({ files }) => files);
    return { ownFiles: await listOwnFiles(project, file), deferrableFiles };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { ownFiles: await listOwnFiles(project, undefined), deferrableFiles: [] };
  }
}

async function usualBase(repository: Repository, { ownFiles }: Terms): Promise<Base> {
  const [state, tree] = await Promise.all([readCheckoutState(repository), takeSnapshot(repository)]);
  return findBase({ repository, state, tree, taskIds: [], isFlagless: true, isOwnFile: ownFileMatcher(ownFiles) });
}
