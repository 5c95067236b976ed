// The life of one attempt, which several steps share.
import { createHash } from 'node:crypto';
import type { TierName } from '../../../platform/config/tier-levels.js';
import type { Tier } from '../../../platform/config/tiers.js';
import { UserError } from '../../../platform/errors.js';
import type { Edit } from '../../../platform/git/edit.js';
import { revertEdits } from '../../../platform/git/edits/apply-edits.js';
import { keepAlive, sentinelRef } from '../../../platform/git/own-refs.js';
import { countLines, patchBetween, treesAround } from '../../../platform/git/trees.js';
import { oneLine } from '../../../platform/text/plain-text.js';
import { listSome } from '../../../platform/text/wording.js';
import { recallGate } from '../../gates/index.js';
import type { Evidence } from '../attempt-verdict.js';
import { type Attempt, type AttemptOutcome, attemptPatchName, type TierEnd } from '../attempt.js';
import type { Repair } from '../repair.js';

export interface AttemptRef {
  attempt: number;
}

export function requireAttempt({ record }: Pick<Repair, 'record'>, number: number): Attempt {
  const attempt = record.attempts.find((each) => each.number === number);
  if (!attempt) throw new UserError(`The run has no attempt ${number}.`);
  return attempt;
}

/** What the compile and test gates said during an attempt; 0 for before the first. */
export async function recallEvidence(run: Pick<Repair, 'recall'>, attempt: number): Promise<Evidence> {
  const [compile, test] = await Promise.all([recallGate(run, attempt, 'compile'), recallGate(run, attempt, 'test')]);
  if (!test) throw new UserError('An attempt cannot be judged before the tests have run.');
  return { compile: compile?.result, test: test.result, report: test.report };
}

export function requireTier({ request }: Repair, name: TierName): Tier {
  const tier = request.tiers.find((each) => each.name === name);
  if (!tier) throw new UserError(`${name} is switched off.`);
  return tier;
}

/** Such as `Tier 1, iteration 2 of 5`. */
export function labelAttempt(run: Repair, attempt: Attempt): string {
  const { level, maxIterations } = requireTier(run, attempt.tier);
  if (attempt.isSingleEdit) return 'A single edit';
  const iteration = run.record.attempts.filter(
    ({ tier, number, isSingleEdit }) => tier === attempt.tier && number <= attempt.number && !isSingleEdit,
  );
  return `Tier ${level}, iteration ${iteration.length} of ${maxIterations}`;
}

export async function endTier(run: Repair, tier: Tier, end: TierEnd): Promise<void> {
  run.record.tierEnds[tier.name] = end;
  await run.warn(`Tier ${tier.level} ${end.result === 'SKIPPED' ? 'is skipped' : 'stops'}: ${end.reason}`);
}

/** Ends a tier whose fixer cannot be reached. An attempt that was never made is no iteration. */
export async function skipTier(run: Repair, attempt: Attempt, reason: string): Promise<void> {
  run.record.attempts = run.record.attempts.filter((each) => each !== attempt);
  // Calls that broke off may still be billed.
  run.record.wasted.push({ ...attempt, finishedAt: Date.now() });
  await endTier(run, requireTier(run, attempt.tier), { result: 'SKIPPED', reason });
}

/** Keeps everything that the fixer wrote, as a patch and under a ref, before any of it can be taken back. */
export async function saveProposal(run: Repair, attempt: Attempt, edits: Edit[], suffix = ''): Promise<void> {
  if (edits.length === 0) return;
  const { repository } = run;
  const [before, after] = await treesAround(repository, run.record.tree, edits);
  const name = `runs/${run.request.runId}/attempt-${attempt.number}${suffix}`;
  await keepAlive(repository, { [name]: after, [`${name}-before`]: before });
  const patch = await patchBetween(repository, before, after);
  await run.publish(attemptPatchName(attempt.number), patch);
  await run.keep(`patch-${attempt.number}`, patch.toString());
  attempt.files = await countLines(repository, before, after);
  attempt.ref = sentinelRef(name);
}

export function fingerprintEdits(edits: Edit[]): string {
  const sorted = edits.toSorted((one, other) => one.path.localeCompare(other.path));
  const sides = sorted.map(({ path, before, after }) => [path, before?.blob, after?.blob, after?.mode]);
  return createHash('sha256').update(JSON.stringify(sides)).digest('hex');
}

/** Stops the run when someone else has written to a file since: their work stays, and so does what is mixed with it. */
export async function takeBack(run: Repair, attempt: Attempt): Promise<void> {
  const conflicts = await revertEdits(run.repository, attempt.edits);
  if (conflicts.length === 0) return;
  attempt.leftIn = conflicts;
  const message =
    `${listSome(conflicts)} changed while attempt ${attempt.number} was being judged, and is left as it is: ` +
    `it may still hold that attempt's edits. The earlier version is under ${attempt.ref}-before.`;
  await finishAttempt(run, attempt, 'interrupted', message);
  await run.save();
  throw new UserError(message);
}

export async function finishAttempt(
  run: Repair,
  attempt: Attempt,
  outcome: AttemptOutcome,
  why: string,
): Promise<void> {
  const { dropped: files, unvouched = [] } = attempt;
  const cause = attempt.rewrites ? `only ${attempt.rewrites} was asked for` : 'no failing test runs that code';
  const dropped =
    (files.length > 0 ? ` (its edits to tests or config in ${listSome(files)} were dropped)` : '') +
    (unvouched.length > 0 ? ` (its edits to ${listSome(unvouched)} were dropped: ${cause})` : '');
  Object.assign(attempt, { outcome, why: why + dropped, finishedAt: Date.now() });
  const isAnyUndone = outcome !== 'kept' || dropped !== '';
  const saved = isAnyUndone && attempt.ref ? `; saved as ${attempt.ref}` : '';
  const line = `${labelAttempt(run, attempt)}, ${outcome.replace('_', ' ')}: ${oneLine(run.masker.mask(why), 240)}${dropped}${saved}`;
  await run.report(outcome === 'kept' ? 'good' : 'bad', line);
  // Nobody expects either kind of repair unless they are told of it.
  if (outcome === 'kept' && attempt.reason && (attempt.isSingleEdit || attempt.rewrites))
    await run.report('note', attempt.reason);
}
