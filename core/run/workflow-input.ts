import { gateStepsOf } from '../config/gates.js';
import { fixerName } from '../config/tiers.js';
import { runFolder, workflowIdOf } from '../report/folders.js';
import type { RunInput } from './protocol.js';
import { activeTasks, membersOf, type RunRequest } from './request.js';

/** The part of a request that the workflow needs in order to decide. */
export function inputOf(request: RunRequest, searchable: boolean): RunInput {
  const { id, runId, gates, tiers } = request;
  const models = tiers.filter(({ fixer }) => fixer.provider !== 'command');
  const isDeferred = request.tasks.length > 0 && activeTasks(request).length === 0;
  return {
    runId,
    taskId: id,
    repository: (request.origin ?? request.repository).root,
    reportFolder: runFolder(id, runId),
    gates: gateStepsOf(gates),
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
    humanGated: request.config.mode === 'human-gated',
    checkpoint: request.checkpoint,
    skip: isDeferred ? 'DEFERRED' : request.exemption ? 'SKIPPED' : undefined,
    members: membersOf(request).map((task) => ({ taskId: task.id, workflowId: workflowIdOf(task.id, runId) })),
    searchable,
  };
}
