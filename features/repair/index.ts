export {
  type Attempt,
  type AttemptOutcome,
  attemptPatchName,
  type Challenge,
  paidAttempts,
  type Spending,
  sumSpending,
  type TierEnd,
} from './attempt.js';
export { confirmAttempt, writeAttempt } from './attempts/accept.js';
export { applyIteration } from './attempts/apply.js';
export { askModel } from './attempts/ask-model.js';
export { requireAttempt } from './attempts/bookkeeping.js';
export { rememberRepair } from './attempts/earlier-fixes.js';
export { prepareIteration } from './attempts/prepare.js';
export { restoreCheckout } from './attempts/restore.js';
export { searchSingleEdits } from './attempts/single-edit-proposal.js';
export { challengeAttempt, tryAttempt } from './attempts/trial.js';
export { FixMemory } from './fix-memory/fix-memory.js';
export { findFrames, withoutRoot } from './prompts/frames.js';
export { keptAttempts, measureEdits, type Repair, repairEdits, type RepairRecord } from './repair.js';
export { resolvePath } from './replies/block-path.js';
export { splitReply } from './replies/blocks.js';
