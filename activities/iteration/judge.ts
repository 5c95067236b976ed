import type { OpenRun } from '../../adapters/store/open-run.js';
import { UserError } from '../../core/errors.js';
import { type Evidence, judgeAttempt, testsFixed } from '../../core/gates/attempt-verdict.js';
import type { Attempt } from '../../core/run/record.js';
import { recallGate } from '../gate.js';
import { forHistory } from '../step.js';
import { attemptOf, type AttemptRef, finishAttempt, rollBack } from './attempt.js';
import { prepareChallenge, tryCounterExamples } from './challenge.js';

export interface Judgement {
  /** `to_challenge` means that the tests pass, and a model is to try refuting the repair before it is kept. */
  state: 'green' | 'better' | 'rejected' | 'to_challenge';
  summary: string;
}

/** Keeps the attempt if it is honest and makes things better, and otherwise rolls it back. */
export async function judgeIteration(run: OpenRun, input: AttemptRef): Promise<Judgement> {
  const attempt = attemptOf(run, input.attempt);
  if (attempt.outcome) return judgementOf(run, attempt);
  const { verdict, why } = judgeAttempt(
    await evidenceOf(run, run.record.gatesFrom),
    await evidenceOf(run, attempt.number),
  );
  if (verdict === 'green' && (await prepareChallenge(run, attempt)))
    return { state: 'to_challenge', summary: forHistory(run, why) };
  if (verdict === 'green' || verdict === 'better') await keep(run, attempt, why);
  else await reject(run, attempt, verdict === 'dishonest' ? 'refused' : 'rolled_back', why);
  return judgementOf(run, attempt);
}

/** Runs the tests that the challenger proposed. One that fails rejects the attempt. */
export async function judgeChallenge(run: OpenRun, input: AttemptRef): Promise<Judgement> {
  const attempt = attemptOf(run, input.attempt);
  if (attempt.outcome) return judgementOf(run, attempt);
  const challenge = await tryCounterExamples(run, attempt);
  attempt.challenge = challenge;
  if (challenge.result === 'not_challenged') await run.warn(`Attempt ${attempt.number}: ${challenge.detail}.`);
  if (challenge.result === 'refuted') await reject(run, attempt, 'refused', challenge.detail);
  else await keep(run, attempt, (await evidenceOf(run, attempt.number)).test.reason);
  return judgementOf(run, attempt);
}

async function keep(run: OpenRun, attempt: Attempt, why: string): Promise<void> {
  const { record } = run;
  const [before, after] = await Promise.all([evidenceOf(run, record.gatesFrom), evidenceOf(run, attempt.number)]);
  attempt.testsFixed = testsFixed(before.report, after.report);
  Object.assign(record, { tree: attempt.tree, gates: attempt.gates, gatesFrom: attempt.number });
  await finishAttempt(run, attempt, 'kept', why);
}

async function reject(run: OpenRun, attempt: Attempt, outcome: 'refused' | 'rolled_back', why: string): Promise<void> {
  await rollBack(run, attempt);
  await finishAttempt(run, attempt, outcome, why);
}

async function evidenceOf(run: OpenRun, attempt: number): Promise<Evidence> {
  const [compile, test] = await Promise.all([recallGate(run, attempt, 'compile'), recallGate(run, attempt, 'test')]);
  if (!test) throw new UserError('An attempt cannot be judged before the tests have run.');
  return { compile: compile?.result, test: test.result, report: test.report };
}

function judgementOf(run: OpenRun, { outcome, gates, why = '' }: Attempt): Judgement {
  const isGreen = gates.some(({ name, status }) => name === 'test' && status === 'passed');
  return { state: outcome !== 'kept' ? 'rejected' : isGreen ? 'green' : 'better', summary: forHistory(run, why) };
}
