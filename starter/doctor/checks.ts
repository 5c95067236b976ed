import { simpleGit } from 'simple-git';
import { readErrorMessage } from '../../platform/errors.js';
import { plural } from '../../platform/text/plain-text.js';
import { loadTasks } from '../load-tasks.js';
import { openProject, type Project } from '../project.js';
import { resolveCommands, resolveFixers } from '../runs/commands.js';
import { inspectRuntime } from '../runtime/index.js';
import { checkClients } from './clients.js';
import { checkGates } from './gates.js';
import { checkModels } from './models.js';

export interface Check {
  name: string;
  status: 'ok' | 'warning' | 'failed';
  /** What was found and, when something is wrong, how to fix it. */
  detail: string;
  /** With `--run`: the end of the output of a gate that did not pass. */
  output?: string;
}

const OLDEST_GIT = { major: 2, minor: 30 };

export async function checkGit(): Promise<Check> {
  const { installed, major, minor, patch } = await simpleGit().version();
  const oldest = `${OLDEST_GIT.major}.${OLDEST_GIT.minor}`;
  if (!installed)
    return { name: 'git', status: 'failed', detail: `git is not on PATH. Install git ${oldest} or later.` };
  const isRecent = major > OLDEST_GIT.major || (major === OLDEST_GIT.major && minor >= OLDEST_GIT.minor);
  const version = `${major}.${minor}.${patch}`;
  return {
    name: 'git',
    status: isRecent ? 'ok' : 'failed',
    detail: isRecent ? version : `${version} is too old. Install ${oldest} or later.`,
  };
}

export async function checkTemporal(): Promise<Check> {
  const { binary, server, worker } = await inspectRuntime();
  const name = 'temporal';
  if (server.state === 'broken') return { name, status: 'failed', detail: server.problem };
  if (server.state !== 'stopped')
    return { name, status: 'ok', detail: `server at ${server.address}; worker ${worker.state}` };
  if (binary.state === 'broken') return { name, status: 'failed', detail: binary.problem };
  if (binary.state === 'found') return { name, status: 'ok', detail: `${binary.path}; the first run starts it` };
  const sources = binary.state === 'fetchable' ? binary.sources.join(' or ') : 'its makers';
  return {
    name,
    status: 'warning',
    detail: `not installed. \`sentinel up\` fetches it from ${sources}; or set SENTINEL_TEMPORAL_BIN.`,
  };
}

export async function checkProject({ run }: { run?: boolean }): Promise<Check[]> {
  try {
    const project = await openProject();
    const [{ gates, folder }, fixers] = await Promise.all([resolveCommands(project), resolveFixers(project)]);
    const source = project.files.join(', ') || 'no config file; detection and defaults apply';
    const problems = [
      ...project.warnings,
      ...fixers.warnings,
      ...(project.config.enabled ? [] : ['Sentinel is disabled: set enabled to true.']),
    ];
    const config: Check = {
      name: 'config',
      status: problems.length > 0 ? 'warning' : 'ok',
      detail: problems.join(' ') || source,
    };
    const others = await Promise.all([
      checkTasks(project),
      checkGates({ project, gates, folder, run }),
      checkModels(project, fixers.tiers, folder),
      checkClients(project.repository),
    ]);
    return [config, ...others.flat()];
  } catch (error) {
    return [{ name: 'project', status: 'failed', detail: readErrorMessage(error) }];
  }
}

async function checkTasks(project: Project): Promise<Check> {
  try {
    const file = await loadTasks(project);
    const detail = file
      ? `${plural(file.tasks.length, 'task')} in ${file.path}`
      : 'no task file; `sentinel start` verifies the current change';
    return { name: 'tasks', status: file?.problems.length ? 'warning' : 'ok', detail };
  } catch (error) {
    return { name: 'tasks', status: 'warning', detail: readErrorMessage(error) };
  }
}
