import { realpath } from 'node:fs/promises';
import path from 'node:path';
import { type CheckoutState, readCheckoutState } from '../../features/checkout/index.js';
import {
  findTask,
  linkTestWriters,
  loadDeferrals,
  loadSchedule,
  loadSentinelEntry,
  type PlanSettings,
  rootedTasks,
  type RunGroup,
  type RunTask,
  type Schedule,
  type Task,
  type TaskFile,
  tasksCalled,
} from '../../features/plan/index.js';
import { type RunRequest, WORKTREE_ID } from '../../features/runs/index.js';
import { UserError } from '../../platform/errors.js';
import { ifExists } from '../../platform/files/files.js';
import { toGitPath } from '../../platform/files/paths.js';
import { loadTasks } from '../load-tasks.js';
import { warn } from '../output.js';
import type { Project } from '../project.js';

export interface SubjectOptions {
  task?: string;
  wave?: number;
  /** The tasks that a trigger asks for, and the task file as it was read for that. */
  group?: RunGroup;
  file?: TaskFile;
}

/** What a run is about. */
export interface Subject extends Pick<
  RunRequest,
  'id' | 'sentinelId' | 'tasks' | 'otherTasks' | 'deferredFiles' | 'schedule' | 'taskFile' | 'ownFiles'
> {
  /** The `sentinel_config` of the plan's entry, when one was asked for. */
  settings: PlanSettings;
  state: CheckoutState;
}

interface Choice extends Pick<Subject, 'id' | 'sentinelId'> {
  keys: string[];
  settings?: PlanSettings;
}

export async function resolveSubject(project: Project, options: SubjectOptions): Promise<Subject> {
  const { root, repository } = project;
  const [file, state] = await Promise.all([
    options.file ?? loadTasksIfAny(project, options),
    readCheckoutState(repository),
  ]);
  const tasks = file ? rootedTasks(file, root) : [];
  const [schedule, completers] = await Promise.all([loadSchedule(root, tasks), loadCompleters(project, tasks)]);
  const { keys, settings = {}, ...names } = await choose(project, options, file, schedule);

  const everyTask = withPlannedFiles(tasks, schedule);
  const isPassed = ({ id }: RunTask) => state.passed.includes(id);
  const done = new Set(everyTask.filter((task) => task.done).map(({ id }) => id));
  const waitsFor = ({ id }: RunTask) => {
    const completer = completers.get(id);
    return completer === undefined || done.has(completer) || keys.includes(completer) ? undefined : completer;
  };
  const writers = everyTask.filter(({ id }) => keys.includes(id));
  const tested = new Set(writers.flatMap(({ testsFor = [] }) => testsFor.map(({ id }) => id)));
  const isCompletedHere = (task: RunTask) =>
    task.done && !isPassed(task) && (keys.includes(completers.get(task.id) ?? '') || tested.has(task.id));
  const chosen = keys.map((id) => everyTask.find((task) => task.id === id) ?? { id, text: '', done: false, files: [] });
  const others = everyTask.filter(({ id }) => !keys.includes(id));
  const ours = [...chosen, ...others.filter(isCompletedHere)].map((task) => ({
    ...task,
    deferredTo: waitsFor(task),
    testedBy: keys.includes(task.testedBy ?? '') ? undefined : task.testedBy,
    hasPassed: isPassed(task),
  }));
  return {
    ...names,
    tasks: ours,
    otherTasks: others
      .filter((task) => !isPassed(task) && !isCompletedHere(task))
      .map(({ id, files }) => ({ id, files })),
    deferredFiles: everyTask.filter((task) => task.done && waitsFor(task)).flatMap(({ files }) => files),
    schedule,
    taskFile: file?.path,
    ownFiles: await listOwnFiles(project, file),
    settings,
    state,
  };
}

/** By task, the task that completes it. The config outranks the plan. */
export async function loadCompleters({ root, config }: Project, tasks: Task[]): Promise<Map<string, string>> {
  const completers = new Map(Object.entries(await loadDeferrals(root, tasks)));
  for (const [id, node] of Object.entries(config.nodes)) {
    const [task] = tasksCalled(tasks, id);
    if (!task || !node.verify_with) continue;
    const [completer] = tasksCalled(tasks, node.verify_with);
    if (!completer) throw new UserError(`nodes.${id}.verify_with: there is no task ${node.verify_with}.`);
    completers.set(task.key, completer.key);
  }
  return new Map([...completers].filter(([task, completer]) => task !== completer));
}

/** A run with no task needs the task file only to send notes, so a doubt about which file is meant does not stop it. */
async function loadTasksIfAny(project: Project, { task, wave }: SubjectOptions): Promise<TaskFile | undefined> {
  try {
    return await loadTasks(project, task);
  } catch (error) {
    const isNeeded = task !== undefined || wave !== undefined || project.tasksFile !== undefined;
    if (isNeeded || !(error instanceof UserError)) throw error;
    warn(`${error.message} No task will be told of a repair.`);
    return undefined;
  }
}

async function choose(
  { root }: Project,
  options: SubjectOptions,
  file: TaskFile | undefined,
  schedule: Schedule,
): Promise<Choice> {
  if (options.group) return chooseGroup(root, file?.tasks ?? [], options.group);
  if (options.wave !== undefined) return chooseWave(options.wave, schedule);
  const wanted = options.task?.trim();
  if (wanted === '') throw new UserError('--task is empty. Give the id of a task, or leave the flag out.');
  if (wanted === undefined || wanted === WORKTREE_ID) return { id: WORKTREE_ID, keys: [] };
  if (!file) {
    warn(`No task file was found, so the current change is verified as ${wanted}.`);
    return { id: wanted, keys: [wanted] };
  }
  const entry = await loadSentinelEntry(root, file.tasks, wanted);
  const covered = entry?.covers ?? [findTask(file.tasks, wanted)];
  const [only, ...more] = covered;
  if (!only) throw new UserError(`${wanted} covers no task of ${path.relative(root, file.path)}.`);
  const sentinelId = entry && wanted.toUpperCase();
  return {
    id: more.length > 0 ? (sentinelId ?? wanted) : only.key,
    sentinelId,
    keys: covered.map(({ key }) => key),
    settings: entry?.settings,
  };
}

async function chooseGroup(root: string, tasks: Task[], { id, keys, wave }: RunGroup): Promise<Choice> {
  const entry = await loadSentinelEntry(root, tasks, id);
  const ownId = keys.length === 1 ? keys[0] : undefined;
  return { id: wave ? `WAVE-${wave}` : (ownId ?? id), sentinelId: entry && id, keys, settings: entry?.settings };
}

export function chooseWave(number: number, { waves }: Schedule): Choice {
  const wave = waves.find(({ id }) => id === number);
  if (wave?.tasks.length) return { id: `WAVE-${number}`, keys: wave.tasks.map(({ id }) => id) };
  const known =
    waves.length > 0 ? `The waves are ${waves.map(({ id }) => id).join(', ')}.` : 'No tasks or plan were found.';
  throw new UserError(`There is no wave ${number}. ${known}`);
}

/** The plan may give a task more files than its line names, and may list tasks that no task file has. */
export function withPlannedFiles(tasks: Task[], schedule: Schedule): RunTask[] {
  const all = new Map<string, RunTask>(
    tasks.map(({ key, title, text, done, files }) => [key, { id: key, title, text, done, files, named: files }]),
  );
  for (const { id, files } of schedule.waves.flatMap((wave) => wave.tasks)) {
    const task = all.get(id) ?? { id, text: '', done: false, files: [] };
    all.set(id, { ...task, files: [...new Set([...task.files, ...files])] });
  }
  return linkTestWriters([...all.values()]);
}

/** The task file and the log. A task file may be a symlink, and then its target is the task file too. */
export async function listOwnFiles({ root, config }: Project, file: TaskFile | undefined): Promise<string[]> {
  const taskFiles = file ? [file.path, (await ifExists(realpath(file.path))) ?? file.path] : [];
  return [...taskFiles.map((each) => toGitPath(root, each)), path.posix.normalize(config.cascade.log_file)];
}
