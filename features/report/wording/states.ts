// What each state is called, in `status` and on the dashboard's page.
import type { ReviewEnding } from '../../review/index.js';
import type { FinalResult } from '../../verdict/index.js';

export type Tone = 'good' | 'bad' | 'attention' | 'busy' | 'quiet';

/** `mark` goes before the label in a terminal, where there may be no colour. */
export interface Standing {
  label: string;
  tone: Tone;
  mark: string;
}

/** How far the proof gate vouches for a pass. */
export type ProofLevel = 'PROVEN' | 'PARTLY_PROVEN' | 'UNPROVEN';

/** `UNVERIFIED` is a ticked task that has no run, and `STALLED` a run on which nothing is working. */
export type State =
  FinalResult | ReviewEnding | ProofLevel | 'DAMAGED' | 'STALLED' | 'PENDING' | 'QUEUED' | 'UNVERIFIED';

export const STATES: Record<State, Standing> = {
  PASSED: { label: 'Passed', tone: 'good', mark: '✅' },
  PASSED_WITH_CASCADE: { label: 'Passed, cascaded', tone: 'good', mark: '✅' },
  PROVEN: { label: 'Proven', tone: 'good', mark: '✅' },
  PARTLY_PROVEN: { label: 'Partly proven', tone: 'good', mark: '✅' },
  UNPROVEN: { label: 'Passed, not proven', tone: 'quiet', mark: '✅' },
  WAITING: { label: 'Waiting for a decision', tone: 'attention', mark: '✋' },
  RUNNING: { label: 'In progress', tone: 'busy', mark: '🔄' },
  STALLED: { label: 'Not moving', tone: 'attention', mark: '💤' },
  SENTINEL_FAILURE: { label: 'Failed', tone: 'bad', mark: '❌' },
  PLACEHOLDERS: { label: 'Blocked by the scan', tone: 'bad', mark: '🚧' },
  ERROR: { label: 'Could not verify', tone: 'bad', mark: '❓' },
  HALTED: { label: 'Halted', tone: 'bad', mark: '🛑' },
  OVERRIDDEN: { label: 'Promoted by override', tone: 'bad', mark: '❗' },
  DAMAGED: { label: 'Damaged', tone: 'bad', mark: '❓' },
  SKIPPED: { label: 'Not checked', tone: 'quiet', mark: '⏩' },
  DEFERRED: { label: 'Deferred', tone: 'quiet', mark: '⏩' },
  REVIEWED: { label: 'Reviewed', tone: 'good', mark: '✅' },
  BLOCKED: { label: 'Blocked by the review', tone: 'bad', mark: '❌' },
  UNVERIFIED: { label: 'Ticked, not verified', tone: 'quiet', mark: '❓' },
  QUEUED: { label: 'Not started', tone: 'quiet', mark: '📋' },
  PENDING: { label: 'Pending', tone: 'quiet', mark: '📋' },
};

/** Why an open run does not go on: Temporal's server or the worker is down, or the run belongs to another home. */
export type Stall = 'worker' | 'server' | 'elsewhere';

/** `subject` names the run, where the sentence does not stand beside it. */
export function explainStall(stall: Stall, command: string, subject = 'this run'): string {
  if (stall === 'elsewhere')
    return `This run is not open in this \`SENTINEL_HOME\`. Set that as it was when the run began, and use \`${command}\`.`;
  const stopped = stall === 'worker' ? "Sentinel's worker" : "Temporal's server";
  return `${stopped} has stopped, so ${subject} is not moving. Nothing is lost: \`${command}\` resumes it.`;
}
