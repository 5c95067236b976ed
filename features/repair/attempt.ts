import type { TierName } from '../../platform/config/tier-levels.js';
import type { Edit, FileStat } from '../../platform/git/edit.js';
import type { Usage } from '../../platform/models/model.js';
import type { GateResult } from '../gates/index.js';

export type AttemptOutcome = 'kept' | 'rolled_back' | 'refused' | 'unusable' | 'gave_up' | 'interrupted';

export interface Challenge {
  result: 'held' | 'refuted' | 'not_challenged';
  detail: string;
}

export interface Attempt {
  /** Counted across all tiers, from 1. */
  number: number;
  tier: TierName;
  startedAt: number;
  finishedAt?: number;
  /** Unset while the attempt is under way. */
  outcome?: AttemptOutcome;
  why?: string;
  /** The fixer's own account of what it did. */
  reason?: string;
  usage: Usage;
  costUsd: number;
  /** The fixer's edits, less the protected ones, once they have passed the static checks. */
  proposed?: Edit[];
  /** The judged tree with those edits. */
  tree?: string;
  /** What was written to the user's checkout. It is noted first, so that an interrupted write can be taken back. */
  edits: Edit[];
  /** Set when the prompt did not fit, so that the next one is smaller. */
  promptTooLong?: boolean;
  /** The files that the fixer asked to see. */
  requested?: string[];
  /** Files from which its edits could not be taken back, since someone else had written to them. */
  leftIn?: string[];
  /** The same edits always give the same fingerprint. */
  fingerprint?: string;
  /** The reply gave the code back as it was, or repeated an earlier one. */
  isEcho?: boolean;
  /** The function that the model was asked to write afresh. Such an attempt is kept only if the tests pass. */
  rewrites?: string;
  /** Sentinel found the edit itself, with no model. Such an attempt is no iteration of its tier. */
  isSingleEdit?: boolean;
  /** The functions and constants whose edits were dropped, since no failing test vouches for them. */
  unvouched?: string[];
  /** Protected files whose edits were dropped. */
  dropped: string[];
  files: FileStat[];
  /** The ref that holds everything that the fixer wrote. */
  ref?: string;
  gates: GateResult[];
  testsFixed: string[];
  challenge?: Challenge;
}

export function openAttempt(number: number, tier: TierName, startedAt: number): Attempt {
  const usage = { input_tokens: 0, output_tokens: 0 };
  return { number, tier, startedAt, usage, costUsd: 0, edits: [], dropped: [], files: [], gates: [], testsFixed: [] };
}

export interface TierEnd {
  result: 'SKIPPED' | 'GAVE_UP' | 'LIMIT_REACHED';
  reason: string;
}

export function paidAttempts({ attempts, wasted }: Climb): Attempt[] {
  return [...attempts, ...wasted];
}

export type Spending = Pick<Attempt, 'usage' | 'costUsd'> & Partial<Pick<Attempt, 'startedAt' | 'finishedAt'>>;

export function sumSpending(attempts: Spending[]): { costUsd: number; usage: Usage; seconds: number } {
  const sum = (amount: (attempt: Spending) => number) => attempts.reduce((total, each) => total + amount(each), 0);
  return {
    costUsd: sum(({ costUsd }) => costUsd),
    usage: {
      input_tokens: sum(({ usage }) => usage.input_tokens),
      output_tokens: sum(({ usage }) => usage.output_tokens),
    },
    seconds: sum(({ startedAt = 0, finishedAt = startedAt }) => finishedAt - startedAt) / 1000,
  };
}

/** What the ladder has tried in a run. */
export interface Climb {
  attempts: Attempt[];
  /** Attempts whose fixer could not be reached. They are no iterations, but their time and cost count. */
  wasted: Attempt[];
}

export function attemptPatchName(number: number): string {
  return `attempt-${number}.patch`;
}
