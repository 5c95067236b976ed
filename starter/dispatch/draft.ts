// Works out `sentinel run`. Everything that an agent could tamper with is read here, before any agent begins.
import path from 'node:path';
import { ownFileMatcher } from '../../features/checkout/index.js';
import { type DispatchOrder, dispatchUnits, type Unit } from '../../features/dispatch/index.js';
import { isIdleCommand, testGateWithoutTests } from '../../features/gates/index.js';
import {
  dependencyKeys,
  findTask,
  readProjectRules,
  rootedTasks,
  type RunTask,
  type Task,
} from '../../features/plan/index.js';
import { type Assignment, childRunId } from '../../features/runs/index.js';
import { resolveAgentPrograms } from '../../platform/config/agent-programs.js';
import { DEFAULT_AGENT_TYPE, resolveAgent, resolveAgentType } from '../../platform/config/agents.js';
import { MOST_AGENTS } from '../../platform/config/schema.js';
import { UserError } from '../../platform/errors.js';
import { findCommit } from '../../platform/git/repository.js';
import { diffTrees } from '../../platform/git/trees.js';
import { refuseManyTasks } from '../../platform/limits.js';
import { listSome } from '../../platform/text/wording.js';
import { loadTasks } from '../load-tasks.js';
import { notify, warn } from '../output.js';
import type { Project } from '../project.js';
import { findWorkplace, resolveCommands, type Workplace } from '../runs/commands.js';
import { type Draft, draftRun, warnOfUnknownAgentType } from '../runs/request.js';
import { chooseWave, loadCompleters, resolveSubject, type Subject, withPlannedFiles } from '../runs/subject.js';
import { describeWithheldKeys } from '../views/agent.js';
import { findTarget, type Target } from './target.js';

export interface DispatchOptions {
  task?: string;
  wave?: number;
  all?: boolean;
  agentType?: string;
  concurrency?: number;
  onto?: string;
}

export type DispatchDraft = Draft & DispatchOrder & { target: Target };

/** Returns undefined when no task is pending. */
export async function draftDispatch(project: Project, options: DispatchOptions): Promise<DispatchDraft | undefined> {
  const { config, repository, root } = project;
  const agentSlots = options.concurrency ?? config.concurrency;
  if (agentSlots < 1 || agentSlots > MOST_AGENTS)
    throw new UserError(`--concurrency must be from 1 to ${MOST_AGENTS}.`);
  const head = await findCommit(repository, 'HEAD');
  if (!head)
    throw new UserError('Agents work in worktrees, which need a first commit. Commit something, then run again.');
  const file = await loadTasks(project, options.task);
  if (!file) throw new UserError('There is no task file to run. Name one with --tasks-file.');
  warnOfUnknownAgentType(project, options.agentType);

  const target = await findTarget(repository, head, file, options.onto);
  const landed = new Set(target.landed);
  const tasks = rootedTasks(file, root).map((task) => ({ ...task, done: task.done || landed.has(task.key) }));
  const subject = await resolveSubject(project, { file });
  const { id, chosen } = choose(tasks, subject, target, options);
  if (chosen.length === 0) return undefined;
  refuseManyTasks(chosen.length, 'Use --wave, or split the task file.');
  const units = dispatchUnits({
    tasks,
    schedule: subject.schedule,
    chosen,
    completers: await loadCompleters(project, tasks),
  });
  refuseUnmetDependencies(
    tasks,
    units.flatMap(({ keys }) => keys),
  );

  const workplace = await findWorkplace(project);
  const titles = new Map(tasks.map(({ key, title }) => [key, title]));
  const titled = new Map(
    withPlannedFiles(tasks, subject.schedule).map((task) => [task.id, { ...task, title: titles.get(task.id) ?? '' }]),
  );
  const assignments: Assignment[] = [];
  for (const unit of units) assignments.push(await assign(project, unit, titled, options.agentType, workplace));

  warnOfWithheldKeys(assignments);

  const ours = assignments.flatMap((assignment) =>
    assignment.tasks.map((task) => ({ id: task.id, text: '', done: false, files: [] })),
  );
  const whole = { ...subject, id, tasks: [], otherTasks: [], deferredFiles: [] };
  const { request, record } = await draftRun(project, whole, { base: head, trustConfig: true, agent: {} });
  const isOwnFile = ownFileMatcher(request.ownFiles);
  const unseen = (await diffTrees(repository, head, record.tree))
    .map((edit) => edit.path)
    .filter((each) => !isOwnFile(each));
  if (unseen.length > 0)
    warn(`Agents start from the last commit, and do not see your uncommitted ${listSome(unseen)}.`);
  const dispatch = {
    branch: target.branch,
    isOnto: options.onto !== undefined,
    folder: path.relative(root, workplace.folder),
    agentSlots,
    gateSlots: config.gate_concurrency ?? agentSlots,
    rules: await readProjectRules(root),
  };
  const children = assignments.flatMap((assignment, unit) =>
    assignment.tasks.map((task) => [task.id, childRunId(request.runId, unit)]),
  );
  return {
    request: {
      ...request,
      origin: request.repository,
      tasks: ours,
      gates: [],
      exemption: undefined,
      isPinned: true,
      dispatch,
    },
    record: { ...record, children: Object.fromEntries(children) },
    target,
    assignments,
    needs: units.map(({ needs }) => needs),
  };
}

/** A task that is asked for by name runs even when it is ticked, unless it has passed as well. */
function choose(
  tasks: Task[],
  { schedule, state }: Subject,
  { landed }: Target,
  { task, wave, all }: DispatchOptions,
): { id: string; chosen: string[] } {
  const pending = tasks.filter(({ done }) => !done).map(({ key }) => key);
  if (all) return { id: 'RUN-ALL', chosen: pending };
  if (wave !== undefined) {
    const { id, keys } = chooseWave(wave, schedule);
    return { id: `RUN-${id}`, chosen: keys.filter((key) => pending.includes(key)) };
  }
  if (task === undefined) throw new UserError('Say what to run: --task ID, --wave N or --all.');
  const { key, done } = findTask(tasks, task);
  return { id: `RUN-${key}`, chosen: landed.includes(key) || (done && state.passed.includes(key)) ? [] : [key] };
}

function refuseUnmetDependencies(tasks: Task[], chosen: string[]): void {
  const needs = dependencyKeys(tasks);
  const willBeDone = new Set([...chosen, ...tasks.filter(({ done }) => done).map(({ key }) => key)]);
  for (const key of chosen) {
    const unmet = needs.get(key)?.filter((need) => !willBeDone.has(need)) ?? [];
    if (unmet.length > 0)
      throw new UserError(`${key} depends on ${listSome(unmet)}, which is not done. Run that first, or use --all.`);
  }
}

async function assign(
  project: Project,
  { keys, deferredTo }: Unit,
  known: Map<string, RunTask & { title: string }>,
  flag: string | undefined,
  workplace: Workplace,
): Promise<Assignment> {
  const { config } = project;
  const id = keys.at(-1) ?? '';
  const tasks = keys
    .flatMap((key) => known.get(key) ?? [])
    .map((task) => {
      const type = resolveAgentType(config, task.id, flag) ?? DEFAULT_AGENT_TYPE;
      const [program, ...fallbacks] = resolveAgentPrograms(config, type);
      return { ...task, agent: { ...resolveAgent(config, type), ...program, fallbacks } };
    });
  const { gates, tests, exemption } = await resolveCommands(project, { nodeId: id, agent: { type: flag } }, workplace);
  const test = gates.find(({ name, enabled }) => name === 'test' && enabled && !exemption);
  if (test?.command && (await isIdleCommand(test.command, workplace.folder))) {
    throw new UserError(`Could not verify: ${testGateWithoutTests(test).reason}`);
  }
  return { id, tasks, gates, tests, exemption, deferredTo };
}

function warnOfWithheldKeys(assignments: Assignment[]): void {
  const agents = assignments.flatMap(({ tasks }) => tasks.map(({ agent }) => agent));
  const notes = agents.flatMap(({ name, withheldKeys = [] }) => {
    const keys = withheldKeys.filter((key) => process.env[key]);
    return keys.length > 0 ? describeWithheldKeys(name ?? '', keys) : [];
  });
  for (const note of new Set(notes)) notify(note);
}
