import { activityOf, type Dependencies } from '../step.js';
import { concludeReview } from './conclude.js';
import { reviewGates } from './gates.js';
import { learn } from './learn.js';
import { prescanCommit } from './prescan.js';
import { reviewCommit } from './reviewers.js';
import { fileTickets } from './tickets.js';
import { writeRules } from './write-rules.js';

export function createReviewActivities(dependencies: Dependencies) {
  return {
    reviewGates: activityOf(dependencies, reviewGates),
    prescanCommit: activityOf(dependencies, prescanCommit),
    reviewCommit: activityOf(dependencies, reviewCommit),
    fileTickets: activityOf(dependencies, fileTickets),
    learn: activityOf(dependencies, learn),
    writeRules: activityOf(dependencies, writeRules),
    concludeReview: activityOf(dependencies, concludeReview),
  };
}
