// A step that cannot go on returns at once, and its workflow waits. So a waiting run takes none of the worker's slots.
import { plural } from '../../platform/text/plain-text.js';

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;

/** Each look adds to the workflow's history, so the longest pause grows with the deadline. */
const WAITS = {
  lock: { leastPauseMs: 250, mostPauseMs: 10 * SECOND, deadlineMs: HOUR },
  checkout: { leastPauseMs: 250, mostPauseMs: MINUTE, deadlineMs: 12 * HOUR },
  disk: { leastPauseMs: SECOND, mostPauseMs: MINUTE, deadlineMs: 12 * HOUR },
  // The step says how long to pause, and gives up on the model long before this deadline.
  model: { leastPauseMs: SECOND, mostPauseMs: SECOND, deadlineMs: 12 * HOUR },
  // A signal says when a turn has come. Looking again is for a worker that was restarted and forgot who waits.
  turn: { leastPauseMs: 10 * SECOND, mostPauseMs: 10 * MINUTE, deadlineMs: 7 * 24 * HOUR },
};

export type WaitKind = keyof typeof WAITS;

/** From the worker to a workflow that waits for its turn. */
export const WAKE_SIGNAL = 'wake';

/** What an activity returns in place of its result. */
export interface Wait {
  waitsFor: WaitKind;
  reason: string;
  /** Set when the step knows that looking again sooner is of no use. */
  leastPauseMs?: number;
  /** The tries of the step that have failed so far. The workflow hands the number back, as Temporal counts afresh. */
  failedTries: number;
}

export function isWait(result: unknown): result is Wait {
  return typeof result === 'object' && result !== null && 'waitsFor' in result;
}

/** How long to pause before looking again: a tenth of the wait so far. Undefined once the deadline has passed. */
export function choosePauseMs(kind: WaitKind, waitedMs: number): number | undefined {
  const { leastPauseMs, mostPauseMs, deadlineMs } = WAITS[kind];
  if (waitedMs >= deadlineMs) return undefined;
  return Math.min(Math.max(Math.ceil(waitedMs / 10), leastPauseMs), mostPauseMs);
}

export function explainGivingUp({ waitsFor, reason }: Wait): string {
  return `Gave up waiting after ${plural(WAITS[waitsFor].deadlineMs / HOUR, 'hour')}. ${reason}`;
}
