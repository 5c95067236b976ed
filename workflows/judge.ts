import { plural } from '../core/plain-text.js';
import type { Outcome } from '../core/run/outcome.js';
import type { RunInput } from '../core/run/protocol.js';
import { isFailure, runBuildGates, runGate } from './gates.js';
import type { Ladder } from './ladder.js';
import { step } from './steps.js';
import { tell } from './story.js';

/** How often the work is judged afresh because it was edited meanwhile. */
const MOST_ROUNDS = 3;

/** Scan, gates and, when there is a ladder, repairs. Returns why the run must stop, or nothing for a pass. */
export async function judge(run: RunInput, ladder?: Ladder): Promise<Outcome | undefined> {
  for (let round = 1; ; round++) {
    const { stop, moved } = await judgeOnce(run, round, ladder);
    if (!moved) return stop;
    tell('Edited meanwhile', moved);
    if (round === MOST_ROUNDS) {
      const advice = 'If the gates themselves write that, have git ignore it.';
      return { finalResult: 'ERROR', reason: `Could not verify: ${moved} kept changing during the run. ${advice}` };
    }
  }
}

async function judgeOnce(run: RunInput, round: number, ladder?: Ladder): Promise<{ stop?: Outcome; moved?: string }> {
  const blocked = await scan(run, false);
  if (blocked) return { stop: blocked };

  let gates = await runBuildGates(run, { attempt: 0, testsAnyway: ladder?.hasFixers });
  if (gates.test?.verdict === 'red' && ladder?.hasFixers) {
    const climb = await ladder.climb();
    if (climb.state === 'moved') return { moved: climb.files };
    if (climb.state === 'green') {
      gates = climb.gates;
      const blockedNow = await scan(run, true);
      if (blockedNow) return { stop: blockedNow };
    }
  }

  // Type errors that do not stop the tests, and lint errors, are the agent's to mend.
  let failure = [gates.compile, gates.test].find(isFailure);
  for (const name of ['lint', 'review', 'integration'] as const)
    failure ??= [await runGate(run, name, { attempt: 0 })].find(isFailure);
  if (failure) return { stop: { finalResult: failure.verdict === 'unverifiable' ? 'ERROR' : 'SENTINEL_FAILURE' } };

  return step('confirmTree', { runId: run.runId, isFirstLook: round === 1 }, 'Confirm that nothing changed meanwhile');
}

async function scan({ runId }: RunInput, afterRepair: boolean): Promise<Outcome | undefined> {
  const summary = afterRepair ? 'Scan the repaired work' : 'Scan for placeholders';
  const { verdict, files, blocking } = await step('scan', { runId, afterRepair }, summary);
  if (!afterRepair || blocking > 0) tell('Scan', `${plural(blocking, 'blocking finding')} in ${plural(files, 'file')}`);
  if (verdict === 'go_on') return undefined;
  return { finalResult: verdict === 'blocked' ? 'PLACEHOLDERS' : 'SKIPPED' };
}
