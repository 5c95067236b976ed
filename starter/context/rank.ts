import { filesAhead, type Outlook, rankStandings, type Standing } from '../../features/agents/index.js';
import { findTask, loadSchedule } from '../../features/plan/index.js';
import { maySet } from '../../platform/config/config-places.js';
import { UserError } from '../../platform/errors.js';
import { openRepository } from '../../platform/git/repository.js';
import { loadTasks, type TaskPlace } from '../load-tasks.js';
import { warn } from '../output.js';
import { type ProjectOptions, readWorkspace } from '../project.js';

export interface RankQuery extends ProjectOptions {
  task?: string;
  /** What the agent was asked. Tasks that it names come first. */
  prompt?: string;
}

export async function rankNews(news: Standing[], query: RankQuery): Promise<{ ranked: Standing[]; files: string[] }> {
  const { tasks, schedule } = await readWork(query);
  const task = query.task === undefined || tasks.length === 0 ? undefined : findTask(tasks, query.task);
  const outlook = { tasks, schedule, task, prompt: query.prompt, now: new Date() };
  return { ranked: rankStandings(news, outlook), files: filesAhead(outlook) };
}

/** The summaries are worth having even while the config, the task file or the plan is broken. */
async function readWork(query: RankQuery): Promise<Pick<Outlook, 'tasks' | 'schedule'>> {
  try {
    const place = await locateTasks(query);
    const tasks = (await loadTasks(place, query.task))?.tasks ?? [];
    return { tasks, schedule: await loadSchedule(place.root, tasks) };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    warn(`${error.message} The summaries are not ranked by task.`);
    return { tasks: [], schedule: { waves: [] } };
  }
}

/** One key of the config matters here, and few projects set it. */
async function locateTasks({ tasksFile }: RankQuery): Promise<TaskPlace> {
  const cwd = process.cwd();
  const repository = await openRepository(cwd, process.env);
  const { root } = repository;
  if (await maySet(root, cwd, 'tasks_file')) return { ...(await readWorkspace(root, { tasksFile })), repository };
  return { root, cwd, folder: root, config: {}, repository, tasksFile };
}
