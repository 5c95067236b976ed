export { addSpend, type AgentSpend, describeSpend } from './agent-spend.js';
export {
  type AgentRun,
  type AgentRunOutcome,
  type AgentWork,
  type Assignment,
  childRunId,
  type DispatchPlan,
  type MergeVerdict,
  type StoredVerdict,
  type Unavailability,
} from './agent-work.js';
export { beginJudging } from './begin-judging.js';
export { tryLockCheckout, unlockCheckout } from './checkout-lock.js';
export { giveConsent, hasConsent, withdrawConsent } from './consent.js';
export { runFolder, taskFolder } from './folders.js';
export { confirmTree, editsSince, findMove, hasTreeChanged, type WatchedRun } from './moved-files.js';
export { makeWorkflowId, safeName } from './names.js';
export { OpenRun, openRunIds, privateFolder, removePrivateFolder } from './open-run.js';
export { isAccepted, listUnclearedGates, type Pass, requirePass } from './pass.js';
export {
  type Decision,
  DECISIONS,
  type GateStep,
  MAX_TRIES,
  nameActivityType,
  type ReviewInput,
  type RunInput,
  type RunRef,
  type RunResult,
} from './protocol.js';
export { newRecord, type RunRecord } from './record.js';
export { makeReportFolder } from './report-folder.js';
export { BASELINE_ID, type RunRequest, WORKTREE_ID } from './request.js';
export { buildBaselineInput, buildRunInput } from './workflow-input.js';
