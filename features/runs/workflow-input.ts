import { fixerName } from '../../platform/config/tiers.js';
import { listGateSteps } from '../gates/index.js';
import { activeTasks, listMembers } from '../plan/index.js';
import { runFolder } from './folders.js';
import { makeWorkflowId } from './names.js';
import type { RunInput, RunRef } from './protocol.js';
import type { RunRequest } from './request.js';

/** The part of a request that the workflow needs in order to decide. */
export function buildRunInput(request: RunRequest, searchable: boolean): RunInput {
  const { id, runId, gates, tiers } = request;
  const models = tiers.filter(({ fixer }) => fixer.provider !== 'command');
  const isDeferred = request.tasks.length > 0 && activeTasks(request).length === 0;
  return {
    runId,
    taskId: id,
    repository: (request.origin ?? request.repository).root,
    reportFolder: runFolder(id, runId),
    gates: listGateSteps(gates),
    tiers: tiers.map((tier) => {
      const { name, level, required, maxIterations, timeoutSeconds } = tier;
      return {
        name,
        level,
        fixer: fixerName(tier.fixer),
        asksModel: models.includes(tier),
        required,
        maxIterations,
        timeoutSeconds,
      };
    }),
    challengeTimeoutSeconds: Math.max(0, ...models.map(({ timeoutSeconds }) => timeoutSeconds)),
    singleEdits: request.config.single_edits,
    humanGated: request.config.mode === 'human-gated',
    checkpoint: request.checkpoint,
    skip: isDeferred ? 'DEFERRED' : request.exemption ? 'SKIPPED' : undefined,
    members: listMembers(request).map((task) => ({ taskId: task.id, workflowId: makeWorkflowId(task.id, runId) })),
    searchable,
  };
}

export function buildBaselineInput({ runId, gates }: RunRequest): RunRef & { timeoutSeconds: number } {
  return { runId, timeoutSeconds: gates.find(({ name }) => name === 'test')?.timeoutSeconds ?? 0 };
}
