import path from 'node:path';
import { type Assignment, childRunId, makeWorkflowId, type RunRequest } from '../../runs/index.js';
import { requireDispatchPlan } from '../worktree.js';

/** A child's own request, made from its parent's. */
export function buildUnitRequest(whole: RunRequest, unit: number, assignment: Assignment): RunRequest {
  const { id, tasks, gates, tests, exemption, deferredTo } = assignment;
  const origin = whole.origin ?? whole.repository;
  const runId = childRunId(whole.runId, unit);
  return {
    ...whole,
    id,
    runId,
    workflowId: makeWorkflowId(id, runId),
    startedAt: new Date().toISOString(),
    repository: origin,
    folder: path.join(origin.root, requireDispatchPlan({ request: whole }).folder),
    gates,
    tests,
    exemption,
    tasks: tasks.map(({ id: taskId, title, text, files, named, testedBy, testsFor }) => ({
      testedBy,
      testsFor,
      id: taskId,
      title,
      text,
      files,
      named,
      done: false,
      deferredTo,
    })),
    child: { parent: { id: whole.id, runId: whole.runId }, unit, assignment },
  };
}
