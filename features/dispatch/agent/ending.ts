// What one run of an agent comes to. It goes by what the agent did, since every client words its troubles differently.
import { type CommandOutcome, describeEnding, succeeded } from '../../../platform/process/command-outcome.js';
import { missingTool } from '../../gates/index.js';
import type { AgentRunOutcome } from '../../runs/index.js';
import type { AgentReport } from './read-output.js';

export interface RunFacts {
  outcome: CommandOutcome;
  report: AgentReport;
  /** Whether this very run changed a file. */
  hasChanged: boolean;
  /** Whether there is something to judge, from this run or an earlier one. */
  hasWork: boolean;
  /** Whether the agent is one that says what it spent whenever its model has answered. */
  reportsSpend: boolean;
  /** Whether the same agent's last run on this task ended in an error. */
  followsError: boolean;
}

export function readEnding(facts: RunFacts): { outcome: AgentRunOutcome; why: string } {
  const { outcome, report, hasChanged, hasWork } = facts;
  const ended = describeEnding(outcome.ending);
  const isUnanswered = facts.reportsSpend && !report.spend && !hasChanged;
  if (outcome.ending.kind === 'timed_out') {
    return isUnanswered
      ? { outcome: 'unavailable', why: `The agent ${ended}, with no change and no answer from its model.` }
      : { outcome: 'timed_out', why: `The agent ${ended}.` };
  }
  if (succeeded(outcome) && report.error === undefined && !isUnanswered)
    return hasWork ? { outcome: 'unjudged', why: '' } : { outcome: 'empty', why: 'The agent changed nothing.' };

  const how = !succeeded(outcome) ? ended : isUnanswered ? 'got no answer from its model' : 'reported an error';
  if (hasChanged) return { outcome: 'crashed', why: `The agent ${how} before it had finished.` };
  const tool = missingTool(outcome);
  if (tool) return { outcome: 'unavailable', why: `${tool} was not found.` };
  // One such run may be a passing fault, and must not hold up a whole dispatch.
  return { outcome: facts.followsError ? 'unavailable' : 'crashed', why: `The agent ${how}, and changed nothing.` };
}
