// An attempt is tried in the side checkout. Only one that holds there is written to the user's.
import { listSome } from '../../../platform/text/wording.js';
import { explainLack, type SideCheckout } from '../../checkout/index.js';
import { type Gate, recallGate, requireGate, willRun } from '../../gates/index.js';
import { forHistory } from '../../journal/index.js';
import { type AttemptVerdict, compareAttempt, type Evidence, listRegressions } from '../attempt-verdict.js';
import type { Attempt } from '../attempt.js';
import type { Repair } from '../repair.js';
import { failJustAsBefore, worthRetesting } from '../retest.js';
import { type AttemptRef, finishAttempt, recallEvidence, requireAttempt } from './bookkeeping.js';
import { prepareChallenge, tryCounterExamples } from './challenge.js';
import { limitRetest, timeFailuresAtBase } from './evidence.js';

export interface Trial {
  /** `to_challenge` means that the tests pass, and a model is to try refuting the repair before it is accepted. */
  state: 'accepted' | 'rejected' | 'to_challenge';
  summary: string;
}

export async function tryAttempt(run: Repair, input: AttemptRef): Promise<Trial> {
  const attempt = requireAttempt(run, input.attempt);
  if (attempt.outcome) return { state: 'rejected', summary: forHistory(run, attempt.why ?? '') };
  const side = await run.layOutAside(attempt.tree ?? run.record.tree);
  const { verdict, why } = await judgeInTime(run, attempt, side);
  const summary = forHistory(run, why);
  if (verdict === 'green' && (await prepareChallenge(run, attempt))) return { state: 'to_challenge', summary };
  // The agent's function does not give way to another that fails too.
  if (verdict === 'green' || (verdict === 'better' && !attempt.rewrites)) return { state: 'accepted', summary };
  if (side.lacking.length > 0) await run.warn(`Attempts are tried in a side checkout. ${explainLack(side)}`);
  await finishAttempt(run, attempt, verdict === 'dishonest' ? 'refused' : 'rolled_back', why);
  return { state: 'rejected', summary };
}

/** Runs the tests that the challenger proposed. One that fails rejects the attempt. */
export async function challengeAttempt(run: Repair, input: AttemptRef): Promise<Trial> {
  const attempt = requireAttempt(run, input.attempt);
  const { result, detail } = (attempt.challenge ??= await tryCounterExamples(run, attempt));
  if (result === 'not_challenged') await run.warn(`Attempt ${attempt.number}: ${detail}.`);
  if (result === 'refuted' && !attempt.outcome) await finishAttempt(run, attempt, 'refused', detail);
  return { state: result === 'refuted' ? 'rejected' : 'accepted', summary: forHistory(run, detail) };
}

/** An attempt that runs out of time gets more only if the tests are slow without it too. */
async function judgeInTime(run: Repair, attempt: Attempt, side: SideCheckout): Promise<AttemptVerdict> {
  const judge = async (gate: Gate, where: SideCheckout) =>
    (await retestFailures(run, attempt, gate, where)) ?? (await runBuildGates(run, attempt, gate, where));
  const gate = await limitRetest(run);
  const first = await judge(gate, side);
  if (first !== 'timed_out') return first;
  const roomier =
    gate.timeoutSeconds < requireGate(run, 'test').timeoutSeconds
      ? await limitRetest(run, Math.max((await runControl(run)).test.duration_seconds, await timeFailuresAtBase(run)))
      : gate;
  const isSlow = roomier.timeoutSeconds > gate.timeoutSeconds * 1.5;
  const second = isSlow ? await judge(roomier, await run.layOutAside(attempt.tree ?? run.record.tree)) : first;
  const limit = (isSlow ? roomier : gate).timeoutSeconds;
  const why = `the tests timed out after ${limit} s, so it may loop or wait for ever`;
  return second === 'timed_out' ? { verdict: 'no_better', why } : second;
}

type Judgement = AttemptVerdict | 'timed_out';

/** Runs the tests that failed. It has a verdict only on an attempt that has mended none of them. */
async function retestFailures(
  run: Repair,
  attempt: Attempt,
  gate: Gate,
  side: SideCheckout,
): Promise<Judgement | undefined> {
  const before = (await recallGate(run, run.record.gatesFrom, 'test'))?.report;
  const focus = worthRetesting(before, run.request);
  if (!before || focus.length === 0) return undefined;
  const { outcome, report, result } = await run.runGate(gate, { focus, side });
  if (outcome) await run.publish(`attempt-${attempt.number}-retest.log`, run.masker.mask(outcome.output));
  if (result.status === 'timed_out') return 'timed_out';
  if (!failJustAsBefore(focus, before, report)) return undefined;
  return { verdict: 'no_better', why: `still failing: ${listSome(focus.map(({ name }) => name))}` };
}

async function runBuildGates(run: Repair, attempt: Attempt, test: Gate, side: SideCheckout): Promise<Judgement> {
  for (const gate of listBuildGates(run))
    await run.recordGate(gate.name === 'test' ? test : gate, attempt.number, side);
  const [before, after] = [await recallEvidence(run, run.record.gatesFrom), await recallEvidence(run, attempt.number)];
  if (after.test.status === 'timed_out') return 'timed_out';
  const verdict = compareAttempt(before, after);
  if (verdict.verdict === 'green' || listRegressions(before, after).length === 0) return verdict;

  // What broke may be the side checkout's doing, and then the attempt is measured against that.
  const control = await runControl(run);
  const unsound = listRegressions(before, control);
  if (unsound.length === 0) return verdict;
  await run.warn(
    `No conclusion is drawn from ${listSome(unsound)}, which fails only in the side checkout. ${explainLack(side)}`,
  );
  const fair = compareAttempt(control, after);
  return fair.verdict === 'better' && after.test.failing.every((name) => unsound.includes(name))
    ? { ...fair, verdict: 'green' }
    : fair;
}

/** The gates on the tree without the attempt, in the side checkout. */
async function runControl(run: Repair): Promise<Evidence> {
  const key = `control-${run.record.tree}`;
  const known = await run.recall<Evidence>(key);
  if (known) return known;
  const side = await run.layOutAside(run.record.tree);
  const compileGate = listBuildGates(run).find(({ name }) => name === 'compile');
  const compile = compileGate && (await run.runGate(compileGate, { side })).result;
  const { result: test, report } = await run.runGate(requireGate(run, 'test'), { side });
  await run.keep(key, { compile, test, report });
  return { compile, test, report };
}

function listBuildGates({ request }: Repair): Gate[] {
  return request.gates.filter((gate) => willRun(gate) && (gate.name === 'compile' || gate.name === 'test'));
}
