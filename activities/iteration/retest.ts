import type { OpenRun } from '../../adapters/store/open-run.js';
import { failJustAsBefore, worthRetesting } from '../../core/gates/retest.js';
import type { TestCase } from '../../core/test-results.js';
import { listSome } from '../../core/wording.js';
import { inTurn } from '../dispatch/turns.js';
import { examine, gateOf, recallGate } from '../gate.js';
import { forHistory } from '../step.js';
import { attemptOf, type AttemptRef, finishAttempt, rollBack } from './attempt.js';

export interface Retest {
  isRejected: boolean;
  summary: string;
}

export async function failuresToRetest(run: OpenRun): Promise<TestCase[]> {
  return worthRetesting((await recallGate(run, run.record.gatesFrom, 'test'))?.report, run.request);
}

/** Runs the tests that failed, and rolls the attempt back if it has mended none of them. */
export async function retestFailures(run: OpenRun, input: AttemptRef): Promise<Retest> {
  const attempt = attemptOf(run, input.attempt);
  if (!attempt.outcome) {
    const before = (await recallGate(run, run.record.gatesFrom, 'test'))?.report;
    const failing = worthRetesting(before, run.request);
    const { outcome, report, result } = await inTurn(run, 'gates', () => examine(run, gateOf(run, 'test'), failing));
    if (outcome) await run.publish(`attempt-${attempt.number}-retest.log`, run.masker.mask(outcome.output));
    if (!before || !failJustAsBefore(failing, before, report))
      return { isRejected: false, summary: forHistory(run, result.reason) };
    await rollBack(run, attempt);
    await finishAttempt(run, attempt, 'rolled_back', `still failing: ${listSome(failing.map(({ name }) => name))}`);
  }
  return { isRejected: true, summary: forHistory(run, attempt.why ?? '') };
}
