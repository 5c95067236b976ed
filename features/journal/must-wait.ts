import { LockHeldError, withLock } from '../../platform/files/lock.js';
import type { WaitKind } from './waits.js';

/** Most holders let go sooner than a workflow could come back. */
const BRIEF_HOLD_MS = 1000;

/** Ends a step, which its workflow runs again after a wait. The record is not saved. */
export class MustWait extends Error {
  constructor(
    readonly kind: WaitKind,
    reason: string,
    readonly leastPauseMs?: number,
  ) {
    super(reason);
  }
}

/** Runs `work` under a lock that others may hold for long. If one does, the workflow waits. */
export function withLockOrWait<T>(lock: string, work: () => Promise<T>): Promise<T> {
  return withLock(lock, work, BRIEF_HOLD_MS).catch((error: unknown) => {
    throw error instanceof LockHeldError && error.lock === lock ? new MustWait('lock', error.message) : error;
  });
}
