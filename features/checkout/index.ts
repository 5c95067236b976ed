export { type Base, describeBase } from './base.js';
export { noteGateOutput, readByProducts } from './by-products.js';
export { coverMatcher } from './caches.js';
export { type CheckoutState, readCheckoutState, updateCheckoutState } from './checkout-state.js';
export { commitExactly, findStagedVersions, stageEdits } from './commit.js';
export { findBase } from './find-base.js';
export { recallSnapshot } from './last-snapshot.js';
export { removeLeftovers } from './leftovers.js';
export { listFilesUnder } from './list-files.js';
export { findTaskFile, isConfigFile, ownFileMatcher, PLAN_FILE, REPORTS_FOLDER } from './own-files.js';
export { bringAlong, readWorktreeInclude } from './side/bring-along.js';
export { cleanCheckout, forceFiles } from './side/clean-checkout.js';
export { copyIgnoredFiles, listOwnIgnored, mirrorIgnoredFiles } from './side/ignored-files.js';
export { endWatch, listIgnoredWork, watchIgnoredFiles } from './side/ignored-work.js';
export { findGitDir, isCheckedOut, withRegistry } from './side/registry.js';
export {
  closeSideCheckout,
  discardSideCheckout,
  explainLack,
  findSideCheckout,
  openSideCheckout,
  repointPaths,
  type SideCheckout,
  sideCheckoutsFolder,
} from './side/side-checkout.js';
export { findSubmoduleCommits, syncSubmodules } from './side/submodules.js';
export { removeWorktree, resetWorktree } from './side/worktree.js';
export { explainUnheld, inspectCheckout, takeSnapshot, takeWholeSnapshot } from './snapshot.js';
export { listIgnored } from './survey.js';
