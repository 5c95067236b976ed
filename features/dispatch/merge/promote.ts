import { readErrorMessage } from '../../../platform/errors.js';
import { currentBranch } from '../../../platform/git/repository.js';
import { listSome } from '../../../platform/text/wording.js';
import {
  joinKnownFailures,
  knownFailuresFrom,
  NO_KNOWN_FAILURES,
  readKnownFailures,
  recallGate,
  selectMergeGates,
  writeKnownFailures,
} from '../../gates/index.js';
import { forHistory } from '../../journal/index.js';
import { tasksLock, tickTaskFile } from '../../plan/index.js';
import { writeBreakNotes } from '../../radius/index.js';
import { hasConsent, listUnclearedGates, type StoredVerdict, unlockCheckout } from '../../runs/index.js';
import type { MergeSite } from '../sites.js';
import { requireDispatchPlan } from '../worktree.js';
import { collectNotes, commitCandidate } from './commit-candidate.js';
import { fastForward } from './fast-forward.js';
import { type Candidate, recallCandidate } from './stage.js';

export type Promotion = { state: 'landed' | 'moved' } | { state: 'obstructed'; reason: string };

/** Lands the merged result as one commit, ticks its tasks, and lets go of the checkout. */
export async function promote(run: MergeSite): Promise<Promotion> {
  try {
    return await land(run);
  } finally {
    await unlockCheckout(run.origin, run.request.runId);
  }
}

async function land(run: MergeSite): Promise<Promotion> {
  const { origin } = run;
  const candidate: Candidate & { commit?: string } = await recallCandidate(run);
  const failing = findFailing(run, candidate);
  const isOverride = failing.length > 0;
  for (const { unit, id } of failing) {
    const child = await run.openSubmitter(unit);
    if (child && (await hasConsent(child))) continue;
    const reason = `${id} did not pass, and nobody has consented to an override, so nothing was promoted.`;
    await run.warn(reason);
    return { state: 'obstructed', reason: forHistory(run, reason) };
  }
  // A repeat must land the very commit that the first try may have landed.
  candidate.commit ??= await commitCandidate(run, candidate, isOverride);
  await run.keep('candidate', candidate);
  const { branch, isOnto } = requireDispatchPlan(run);
  const landing = await fastForward(origin, {
    branch,
    isOnto,
    from: candidate.head,
    to: candidate.commit,
  });
  if (landing.state === 'landed') await recordLanding(run, candidate, candidate.commit, isOverride);
  return landing.state === 'obstructed' ? { ...landing, reason: forHistory(run, landing.reason) } : landing;
}

/** The units that need an override. The record says which, since anyone can put work into the queue by a signal. */
function findFailing({ request, record }: MergeSite, { units, setupFailure }: Candidate): Candidate['units'] {
  const gates = selectMergeGates(request.gates);
  const isGreen = !setupFailure && listUnclearedGates(gates, record).length === 0;
  return units.filter(({ isAccepted }) => !isAccepted || !isGreen);
}

async function recordLanding(run: MergeSite, { units }: Candidate, commit: string, isOverride: boolean): Promise<void> {
  const { origin, request } = run;
  const failures = isOverride ? await adoptFailures(run) : [];
  for (const { unit } of units)
    await run.keep(`verdict-${unit}`, {
      kind: 'landed',
      reason: '',
      commit,
      failures,
      isOverride,
    } satisfies StoredVerdict);
  const earlier = (await run.recall<string[]>('landed-tests')) ?? [];
  await run.keep('landed-tests', [...new Set([...earlier, ...units.flatMap(({ tests }) => tests)])]);
  const { branch, isOnto } = requireDispatchPlan(run);
  if (request.taskFile === undefined || isOnto) return;
  const keys = units.flatMap(({ taskIds }) => taskIds);
  if ((await currentBranch(origin)) !== branch)
    return run.warn(`${listSome(keys)} landed on ${branch}, which you have left, so no box is ticked here.`);
  // The work has landed, and a task file that has gone meanwhile does not change that.
  await tickTaskFile({ file: request.taskFile, lock: tasksLock(origin), keys }).catch((error: unknown) =>
    run.warn(`${listSome(keys)} could not be ticked: ${readErrorMessage(error)}`),
  );
  await writeBreakNotes(run, await collectNotes(run, units));
}

/** The tests that a person let through join the known failures, or they would block every task after. */
async function adoptFailures(run: MergeSite): Promise<string[]> {
  const { origin, request, record } = run;
  const report = record.gates.some(({ name }) => name === 'test')
    ? (await recallGate(run, 0, 'test'))?.report
    : undefined;
  const added = report ? knownFailuresFrom(report) : NO_KNOWN_FAILURES;
  if (!request.dispatch?.isOnto)
    await writeKnownFailures(origin, joinKnownFailures(await readKnownFailures(origin), added));
  await run.amend({ knownFailures: joinKnownFailures(request.knownFailures, added) });
  return [...added.errors, ...added.tests.map(({ name }) => name)];
}
