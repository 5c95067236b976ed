// A client starts its servers with its session. So what the server finds then is not yet the agent's doing.
import { takeSnapshot } from '../../features/checkout/index.js';
import { type KnownFailures, readKnownFailures } from '../../features/gates/index.js';
import { loadConfig, type LoadedConfig } from '../../platform/config/load-config.js';
import { UserError } from '../../platform/errors.js';
import { sentinelHome } from '../../platform/files/home.js';
import { askGit } from '../../platform/git/git.js';
import { openRepository, type Repository } from '../../platform/git/repository.js';
import { readTaskFacts } from '../hooks/pin.js';
import type { Project } from '../project.js';
import { readCommittedFiles } from '../runs/base-config.js';
import { findWorkplace, type Workplace } from '../runs/commands.js';
import { resolveSubject } from '../runs/subject.js';

export interface SessionStart {
  head?: string;
  tree: string;
  /** The working tree's config or, if that was broken, the committed one. */
  loaded: LoadedConfig;
  workplace: Workplace;
  knownFailures: KnownFailures;
  /** The files that could be left to a task's own run, and those of tasks that are meant to leave red tests. */
  claimedFiles: string[];
  deferrableFiles: string[];
}

export async function readSessionStart(): Promise<SessionStart> {
  const repository = await openRepository(process.cwd(), process.env);
  const head = await askGit(repository, ['rev-parse', '--verify', '--quiet', 'HEAD']);
  const loaded = await loadConfig(repository.root, process.cwd()).catch(async (error: unknown) => {
    if (!(error instanceof UserError) || !head) throw error;
    return loadCommittedConfig(repository, head);
  });
  const project = withConfig(repository, loaded);
  const [tree, workplace, knownFailures, { otherTasks }, { deferrableFiles }] = await Promise.all([
    takeSnapshot(repository),
    findWorkplace(project),
    readKnownFailures(repository),
    resolveSubject(project, {}),
    readTaskFacts(project),
  ]);
  const claimedFiles = otherTasks.flatMap(({ files }) => files);
  return { head, tree, loaded, workplace, knownFailures, claimedFiles, deferrableFiles };
}

export function loadCommittedConfig(repository: Repository, commit: string): Promise<LoadedConfig> {
  return loadConfig(repository.root, process.cwd(), readCommittedFiles(repository, commit));
}

export function withConfig(repository: Repository, loaded: LoadedConfig): Project {
  return { ...loaded, root: repository.root, cwd: process.cwd(), home: sentinelHome(), repository };
}
