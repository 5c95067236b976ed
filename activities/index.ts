import { ApplicationFailure } from '@temporalio/activity';
import {
  compareWithCheckout,
  noteRejection,
  promote,
  putWorkAway,
  rejectMerge,
  saveWork,
  stageMerge,
  takeVerdict,
  tryFreshWorktree,
} from '../features/dispatch/index.js';
import { answerQuestion } from '../features/model-calls/index.js';
import { applyCascade, measureReach, noteBreaks, traceImpact } from '../features/radius/index.js';
import {
  applyIteration,
  askModel,
  challengeAttempt,
  confirmAttempt,
  prepareIteration,
  restoreCheckout,
  searchSingleEdits,
  tryAttempt,
  writeAttempt,
} from '../features/repair/index.js';
import {
  concludeReview,
  fileTickets,
  learn,
  prescanCommit,
  reviewCommit,
  runGatesOnRange,
  writeRules,
} from '../features/review/index.js';
import { confirmTree, hasTreeChanged, nameActivityType } from '../features/runs/index.js';
import { scanWork } from '../features/scan/index.js';
import { describeUnit, openUnit, runAgentInTurn } from './agent.js';
import { describeRepair } from './attempt.js';
import { baseline } from './baseline.js';
import { describeWatchedRun, takeCheckout } from './checkout.js';
import { checkpoint } from './checkpoint.js';
import { close } from './close.js';
import { describeCommitReview } from './commit-review.js';
import { findLost, removeWorktrees } from './dispatch.js';
import { gate } from './gate.js';
import { manifest, taskManifests } from './manifest.js';
import { describeCheckSite, describeMergeSite } from './merge.js';
import {
  checkConsent,
  escalate,
  notifyOfEscalation,
  pauseDispatch,
  pauseForCascade,
  resume,
  showDiff,
} from './pause.js';
import { describeReachSite } from './radius.js';
import { describeScanSite } from './scan.js';
import { defineReadingStep, defineStep, defineStepsOn, type Dependencies, describeModelCaller } from './step.js';

const defineScanStep = defineStepsOn(describeScanSite);
const defineRepairStep = defineStepsOn(describeRepair);
const defineReachStep = defineStepsOn(describeReachSite);
const defineCheckoutStep = defineStepsOn(describeWatchedRun);
const defineUnitStep = defineStepsOn(describeUnit);
const defineCheckStep = defineStepsOn(describeCheckSite);
const defineMergeStep = defineStepsOn(describeMergeSite);
const defineReviewStep = defineStepsOn(describeCommitReview);

/** Every step that a workflow can take. What stands before the dot is its activity type. */
const STEPS = {
  scan: defineScanStep(scanWork),
  gate: defineStep(gate),
  'gate.baseline': defineStep(baseline),
  tier1Iteration: defineRepairStep(applyIteration),
  tier2Iteration: defineRepairStep(applyIteration),
  /** For the other tiers of a longer ladder. */
  tierIteration: defineRepairStep(applyIteration),
  radius: defineReachStep(measureReach),
  'radius.trace': defineReachStep(traceImpact),
  cascade: defineReachStep(applyCascade),
  'cascade.breaks': defineReachStep(noteBreaks),
  checkpoint: defineStep(checkpoint),
  manifest: defineStep(manifest),
  'manifest.members': defineStep(taskManifests),
  closeRun: close,

  'checkout.take': defineStep(takeCheckout),
  'checkout.confirm': defineCheckoutStep(confirmTree),
  'checkout.recheck': defineCheckoutStep(hasTreeChanged),
  'checkout.restore': defineRepairStep(restoreCheckout),

  'attempt.prepare': defineRepairStep(prepareIteration),
  'attempt.search': defineRepairStep(searchSingleEdits),
  'attempt.try': defineRepairStep(tryAttempt),
  'attempt.challenge': defineRepairStep(challengeAttempt),
  'attempt.write': defineRepairStep(writeAttempt),
  'attempt.confirm': defineRepairStep(confirmAttempt),

  'model.attempt': defineRepairStep(askModel),
  'model.answer': defineReadingStep((run, input: { question: string }) =>
    answerQuestion(describeModelCaller(run), input),
  ),

  'pause.cascade': defineStep(pauseForCascade),
  'pause.escalate': defineStep(escalate),
  'pause.notify': defineStep(notifyOfEscalation),
  'pause.dispatch': defineStep(pauseDispatch),
  'pause.showDiff': defineStep(showDiff),
  'pause.consent': defineStep(checkConsent),
  'pause.resume': defineStep(resume),

  'agent.open': defineReadingStep(openUnit),
  'agent.run': defineStep(runAgentInTurn),
  'agent.reject': defineUnitStep(noteRejection),
  'agent.save': defineUnitStep(saveWork),
  'agent.close': defineUnitStep(putWorkAway),

  'merge.stage': defineMergeStep(stageMerge),
  'merge.reject': defineMergeStep(rejectMerge),
  'merge.promote': defineMergeStep(promote),
  'merge.verdict': defineUnitStep(takeVerdict),

  'dispatch.check': defineCheckStep(tryFreshWorktree),
  'dispatch.compare': defineCheckStep(compareWithCheckout),
  'dispatch.findLost': defineReadingStep(findLost),
  'dispatch.close': defineStep(removeWorktrees),

  'review.gates': defineReviewStep(runGatesOnRange),
  'review.prescan': defineReviewStep(prescanCommit),
  'review.commit': defineReviewStep(reviewCommit),
  'review.tickets': defineReviewStep(fileTickets),
  'review.learn': defineReviewStep(learn),
  'review.rules': defineReviewStep(writeRules),
  'review.report': defineReviewStep(concludeReview),
};

export type Steps = typeof STEPS;

type AnyStep = (input: never, dependencies: Dependencies) => Promise<unknown>;

/** Each activity takes the step that its input names. */
export function createActivities(dependencies: Dependencies) {
  const steps = new Map<string, AnyStep>(Object.entries(STEPS));
  const activity = async (input: { step: string }) => {
    const take = steps.get(input.step);
    if (!take) throw ApplicationFailure.nonRetryable('There is no such step.', 'UserError');
    return take(input as never, dependencies);
  };
  return Object.fromEntries([...steps.keys()].map((name) => [nameActivityType(name), activity]));
}
