export { buildManifest, explainBesideFindings, verdictFields } from './build-manifest.js';
export { closeRun, withLaunchLock } from './close-run.js';
export { currentRuns, withVerdictsOfWholes } from './current-runs.js';
export {
  type Overview,
  type Patch,
  type Patterns,
  PERIODS,
  type Row,
  RUN_FILTERS,
  type RunDetail,
  type RunKey,
  type RunRow,
  type Session,
  type SignalReply,
  type SignalRequest,
  TOKEN_HEADER,
} from './dashboard/api.js';
export { planWaves } from './dashboard/plan.js';
export { buildRow, isReadable, listRuns, needsDecision, speaksForItself } from './dashboard/rows.js';
export { computeTrends, type ReviewCost } from './dashboard/trends.js';
export { findFault } from './find-fault.js';
export type { Manifest } from './manifest.js';
export { summarySections } from './markdown/summary.js';
export { renderVerdict } from './markdown/verdict.js';
export { memberManifests } from './member-manifest.js';
export { callOnEscalate } from './on-escalate.js';
export { ProgressReader, withStep } from './progress.js';
export { pruneIfDue } from './pruning/prune.js';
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
