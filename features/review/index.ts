export { applyPromotions, readCodeRules } from './backlog/code-rules.js';
export { addDismissal, readDismissals } from './backlog/dismissed.js';
export { backlogFileMatcher, backlogLock, DISMISSED_FILE } from './backlog/paths.js';
export { readPatternLedger, updatePatternLedger } from './backlog/pattern-ledger.js';
export { readRecurring } from './backlog/recurring.js';
export type { Ticket } from './backlog/ticket.js';
export { closeTicket, readTickets } from './backlog/tickets.js';
export { createFileReader } from './backlog/user-files.js';
export { openBindingRules } from './binding-rules.js';
export { maskerFor } from './commits/change.js';
export { selectCommits, type Selection, selectRanges } from './commits/commits.js';
export { isStanding, SECRET_RULE, type Sighting, WHOLE_PROJECT } from './commits/finding.js';
export { forgetFinding, type Pattern, PRESCAN_PATTERNS } from './commits/patterns.js';
export { REPORT_FILE, REVIEW_ID, type ReviewPlan, shortId } from './commits/plan.js';
export { decline, enforce, type Promotion } from './commits/promotion.js';
export { READINGS_FOLDER } from './commits/reading-cache.js';
export {
  decideEnding,
  emptyReport,
  type GateOutcome,
  type ReviewEnding,
  type ReviewerSummary,
  type ReviewReport,
} from './commits/report.js';
export { findBrokenRules } from './find-broken-rules.js';
export { forgetReview } from './gate/memory-file.js';
export { type ReviewGateRun, type ReviewTally, runReviewGate } from './gate/review-gate.js';
export { addToHook, removeFromHook } from './git-hook/hook-file.js';
export { addToLefthook, findLefthookConfig, isEditable, removeFromLefthook } from './git-hook/lefthook.js';
export { locateHooks } from './git-hook/locate-hooks.js';
export { type HookProgram, renderReviewBlock } from './git-hook/pre-push-script.js';
export { pushedRanges } from './git-hook/pushed-ranges.js';
export type { CommitReview, Ran } from './stages/commit-review.js';
export { concludeReview } from './stages/conclude.js';
export { runGatesOnRange } from './stages/gates.js';
export { learn } from './stages/learn.js';
export { prescanCommit } from './stages/prescan.js';
export { reviewCommit } from './stages/reviewers.js';
export { fileTickets } from './stages/tickets.js';
export { writeRules } from './stages/write-rules.js';
