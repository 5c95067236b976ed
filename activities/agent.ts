import path from 'node:path';
import { buildTaskContext } from '../features/agents/index.js';
import {
  type AgentInput,
  buildUnitRequest,
  readProgress,
  runAgent,
  type UnitInput,
  type UnitRun,
  type UnitSite,
  worktreesFolder,
} from '../features/dispatch/index.js';
import { publishRun } from '../features/report/index.js';
import {
  type AgentWork,
  type Assignment,
  buildRunInput,
  newRecord,
  OpenRun,
  type StoredVerdict,
} from '../features/runs/index.js';
import { UserError } from '../platform/errors.js';
import { inTurn } from './turns.js';
import { describeWorksite } from './worksite.js';

/** Opens the child run of a unit, unless it has one from before an upgrade. */
export async function openUnit(parent: OpenRun, input: Omit<UnitInput, 'parent'>): Promise<UnitRun> {
  const { home, request: whole } = parent;
  const assignment = (await parent.recall<Assignment[]>('assignments'))?.[input.unit];
  if (!assignment) throw new UserError(`${whole.id} has no unit ${input.unit}.`);
  const { tasks } = assignment;
  const request = buildUnitRequest(whole, input.unit, assignment);
  const worktree = path.join(worktreesFolder(home, whole.runId), String(input.worktree));
  const agent: AgentWork = { type: tasks.at(-1)?.agent.type ?? '', worktree, runs: [] };
  const record = { ...newRecord(''), agent, secrets: parent.masker.known() };
  const child = (await OpenRun.open(home, request.runId)) ?? (await OpenRun.create(home, request, record));
  if (!child.record.paused) await publishRun(child, { finalResult: 'RUNNING' });

  return {
    ...buildRunInput(child.request, input.searchable),
    progress: await readProgress(child),
    agents: tasks.map((task) => ({ taskId: task.id, type: task.agent.type, maxRetries: task.agent.maxRetries })),
  };
}

export function runAgentInTurn(run: OpenRun, input: AgentInput): ReturnType<typeof runAgent> {
  return inTurn(run, 'agents', () => runAgent(describeUnit(run), input));
}

export function describeUnit(run: OpenRun): UnitSite {
  const { request, record, disks, isOwnFile } = run;
  if (!request.child || !record.agent) throw new UserError(`${request.id} is not the run of an agent.`);
  const { parent, unit, assignment } = request.child;
  const openParent = async () => {
    const open = await OpenRun.open(run.home, parent.runId);
    if (!open) throw new UserError(`${parent.id}, which dispatched this task, has ended.`);
    return open;
  };
  return describeWorksite(run, {
    request,
    record,
    assignment,
    work: record.agent,
    disks,
    isOwnFile,
    buildContext: (taskId: string) => buildTaskContext(run.origin, request, taskId),
    readKnownFailures: async () => (await openParent()).request.knownFailures,
    openDispatch: openParent,
    readMergeVerdict: async () => (await openParent()).recall<StoredVerdict>(`verdict-${unit}`),
  });
}
