export { buildManifest, explainBesideFindings, verdictFields } from './build-manifest.js';
export { closeRun, withLaunchLock } from './close-run.js';
export { currentRuns, withVerdictsOfWholes } from './current-runs.js';
export type * from './dashboard/api.js';
export { PERIODS, RUN_FILTERS, TOKEN_HEADER } from './dashboard/api.js';
export { isOpenRow, listRuns } from './dashboard/list.js';
export { orderByEvidence, type PatchFile, splitPatch, takePage } from './dashboard/patch-files.js';
export { planWaves } from './dashboard/plan.js';
export {
  buildReviewRow,
  buildRow,
  buildUnreportedRow,
  isRun,
  needsDecision,
  speaksForItself,
} from './dashboard/rows.js';
export { computeTrends } from './dashboard/trends.js';
export { findFault } from './find-fault.js';
export type { Manifest } from './manifest.js';
export { summarySections } from './markdown/summary.js';
export { renderVerdict } from './markdown/verdict.js';
export { memberManifests } from './member-manifest.js';
export { callOnEscalate } from './on-escalate.js';
export { ProgressReader, withStep } from './progress.js';
export { pruneIfDue } from './pruning/prune.js';
export { readRunStart } from './pruning/retention.js';
export { currentManifest, draftManifest, publishMembers, publishRun } from './publish-run.js';
export { forgetMendedFailures, refuseUnseenPass, rememberVerdict } from './remember-verdict.js';
export { readRepair } from './repair-file.js';
export {
  readManifest,
  readManifestIn,
  readMembers,
  readReports,
  refuseUnreadableLatest,
  writeReport,
} from './reports.js';
export { runToSarif } from './run-sarif.js';
export { toSarif } from './sarif.js';
export { logRuns } from './sentinel-log.js';
export { describeHeldTasks, describeStanding, describeUndo, holdsRepair, writeCommand } from './wording/standing.js';
export { explainStall, type Stall, STATES } from './wording/states.js';
