import { applyIteration } from './iteration/apply.js';
import { askModel } from './iteration/ask-model.js';
import { judgeChallenge, judgeIteration } from './iteration/judge.js';
import { prepareIteration } from './iteration/prepare.js';
import { activityOf, type Dependencies } from './step.js';

/** Both tiers take the same steps. Each has its own names for them, so that a run's history shows who did what. */
export function createTierActivities(dependencies: Dependencies) {
  const prepare = activityOf(dependencies, prepareIteration);
  const model = activityOf(dependencies, askModel);
  const iteration = activityOf(dependencies, applyIteration);
  const judge = activityOf(dependencies, judgeIteration);
  const challenge = activityOf(dependencies, judgeChallenge);
  return {
    tier1Prepare: prepare,
    tier1Model: model,
    tier1Iteration: iteration,
    tier1Judge: judge,
    tier1Challenge: challenge,
    tier2Prepare: prepare,
    tier2Model: model,
    tier2Iteration: iteration,
    tier2Judge: judge,
    tier2Challenge: challenge,
  };
}
