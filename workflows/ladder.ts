import { SEARCH_SECONDS } from '../features/repair/contract.js';
import type { RunInput, RunRef, TierStep } from '../features/runs/contract.js';
import { type BuildVerdicts, runBuildGates, sumGateSeconds } from './gates.js';
import { step } from './steps.js';
import { tell } from './story.js';

/** `moved` means that someone else edited the code, so the failure has to be established again. */
export type Climb = { state: 'green'; gates: BuildVerdicts } | { state: 'red' } | { state: 'moved'; files: string };

type Iteration = Climb | { state: 'stopped' | 'skipped' };

const ITERATIONS: Partial<Record<TierStep['name'], 'tier1Iteration' | 'tier2Iteration'>> = {
  tier1: 'tier1Iteration',
  tier2: 'tier2Iteration',
};

/** The fixers in order. What each has used counts for the whole run, however often the ladder is climbed. */
export class Ladder {
  attempts = 0;
  private readonly left: Map<TierStep, number>;

  constructor(private readonly run: RunInput) {
    this.left = new Map(run.tiers.map((tier) => [tier, tier.maxIterations]));
  }

  get hasFixers(): boolean {
    return [...this.left.values()].some((iterations) => iterations > 0);
  }

  async climb(): Promise<Climb> {
    for (const tier of this.run.tiers) {
      for (let left = this.left.get(tier) ?? 0; left > 0; left = this.left.get(tier) ?? 0) {
        const iteration = await this.iterate(tier, tier.maxIterations - left + 1);
        if (iteration.state === 'green' || iteration.state === 'moved') return iteration;
        if (iteration.state !== 'red') this.left.set(tier, 0);
        if (iteration.state === 'skipped' && tier.required) this.left.clear();
      }
    }
    return { state: 'red' };
  }

  private async iterate(tier: TierStep, number: number): Promise<Iteration> {
    const ref = { runId: this.run.runId, attempt: this.attempts + 1 };
    const label = `Tier ${tier.level}, iteration ${number}`;

    const readiness = await step(
      'attempt.prepare',
      { ...ref, tier: tier.name },
      `${label}: write the prompt`,
      2 * sumGateSeconds(this.run),
    );
    if (readiness.state === 'moved') return readiness;
    if (readiness.state !== 'ready') return { state: readiness.state };
    this.attempts++;
    const searched = tier.asksModel && this.run.singleEdits ? await this.search(ref) : undefined;
    if (searched) return searched;
    this.left.set(tier, tier.maxIterations - number);

    if (tier.asksModel) {
      // Whether the model can be asked at all is known only inside the step.
      await step(
        'model.attempt',
        { ...ref, purpose: 'repair' },
        `${label}: the turn of ${tier.fixer}`,
        tier.timeoutSeconds,
      );
    }
    const doing = tier.asksModel ? 'read the reply' : 'run the fixer';
    const made = await step(
      ITERATIONS[tier.name] ?? 'tierIteration',
      ref,
      `${label}: ${doing}`,
      tier.timeoutSeconds + (tier.asksModel ? sumGateSeconds(this.run) : 0),
    );
    if (made.state !== 'proposed') {
      tell(label, made.summary);
      if (made.state === 'skipped') this.attempts--;
      return { state: made.state === 'spent' ? 'red' : made.state };
    }
    return this.judge(ref, label);
  }

  /** A single edit that is found uses up no iteration. Each tree is searched once. */
  private async search(ref: RunRef & { attempt: number }): Promise<Iteration | undefined> {
    const { state } = await step('attempt.search', ref, 'Try single edits', SEARCH_SECONDS + sumGateSeconds(this.run));
    if (state === 'none') return undefined;
    return state === 'proposed' ? this.judge(ref, 'A single edit') : { state: 'red' };
  }

  private async judge(ref: RunRef & { attempt: number }, label: string): Promise<Iteration> {
    const { challengeTimeoutSeconds } = this.run;
    const gateSeconds = sumGateSeconds(this.run);
    let trial = await step('attempt.try', ref, `${label}: try it in the side checkout`, 6 * gateSeconds);
    if (trial.state === 'to_challenge') {
      await step(
        'model.attempt',
        { ...ref, purpose: 'challenge' },
        `${label}: ask for a counter-example`,
        challengeTimeoutSeconds,
      );
      trial = await step('attempt.challenge', ref, `${label}: try the counter-examples`, 2 * gateSeconds);
    }
    const { refusal } =
      trial.state === 'rejected'
        ? { refusal: trial.summary }
        : await step('attempt.write', ref, `${label}: write it to the checkout`);
    if (refusal !== undefined) {
      tell(label, `rejected: ${refusal}`);
      return { state: 'red' };
    }

    const gates = await runBuildGates(this.run, { attempt: ref.attempt, label, testsAnyway: true });
    const { state, summary } = await step(
      'attempt.confirm',
      ref,
      `${label}: keep or take back (${gates.test?.summary})`,
    );
    tell(label, `${state === 'rejected' ? 'taken back' : 'kept'}: ${summary}`);
    return state === 'green' ? { state: 'green', gates } : { state: 'red' };
  }
}
