export { describeSpend } from './agent-spend.js';
export { type AgentWork, childRunId, type MergeVerdict } from './agent-work.js';
export { makeWorkflowId } from './names.js';
export type { Pass } from './pass.js';
export {
  type Decision,
  DECISIONS,
  MAX_TRIES,
  nameActivityType,
  type ReviewInput,
  type RunInput,
  type RunRef,
  type RunResult,
  type TierStep,
} from './protocol.js';
