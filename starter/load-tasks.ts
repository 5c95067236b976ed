import path from 'node:path';
import { loadTaskFile, type TaskFile } from '../features/plan/index.js';
import { currentBranch } from '../platform/git/repository.js';
import { warn } from './output.js';
import type { Workspace } from './project.js';

export interface TaskPlace extends Pick<Workspace, 'root' | 'cwd' | 'folder' | 'repository' | 'tasksFile'> {
  config: Pick<Workspace['config'], 'tasks_file'>;
}

/** Finds and reads the task file, and prints what is wrong with it. `wanted` settles which of several is meant. */
export async function loadTasks(workspace: TaskPlace, wanted?: string, report = warn): Promise<TaskFile | undefined> {
  const { root, cwd, folder, config, repository, tasksFile } = workspace;

  const configured =
    config.tasks_file && !process.env.DK_TASKS_FILE ? path.resolve(folder, config.tasks_file) : undefined;
  const branch = repository && (await currentBranch(repository));
  const file = await loadTaskFile({ root, cwd, env: process.env, branch, explicit: tasksFile ?? configured, wanted });
  for (const problem of file?.problems ?? []) report(`${path.relative(root, file?.path ?? root)}: ${problem}`);
  return file;
}
