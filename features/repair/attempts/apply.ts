import { UserError } from '../../../platform/errors.js';
import { toStoredForm } from '../../../platform/git/edits/stored-form.js';
import { keepAlive } from '../../../platform/git/own-refs.js';
import { overlayTree } from '../../../platform/git/trees.js';
import { listSome } from '../../../platform/text/wording.js';
import { forHistory } from '../../journal/index.js';
import type { Attempt } from '../attempt.js';
import type { Repair } from '../repair.js';
import {
  type AttemptRef,
  endTier,
  fingerprintEdits,
  finishAttempt,
  requireTier,
  saveProposal,
  skipTier,
} from './bookkeeping.js';
import { commandProposal, saveInterruptedEdits } from './command-proposal.js';
import { modelProposal } from './model-proposal.js';
import type { PreparedPrompt } from './prepare.js';
import type { Proposal } from './proposal.js';
import { dropProtected, findObjection } from './vet-edits.js';

export interface IterationResult {
  /** `proposed` means that there are edits for the gates to try. */
  state: 'proposed' | 'spent' | 'stopped' | 'skipped';
  summary: string;
}

/** Gets the fixer's edits, drops the protected ones, and refuses the rest if that needs no run. */
export async function applyIteration(run: Repair, input: AttemptRef): Promise<IterationResult> {
  const attempt = run.record.attempts.find(({ number }) => number === input.attempt);
  if (!attempt) return { state: 'skipped', summary: 'the tier is skipped' };
  if (attempt.outcome === undefined && attempt.tree === undefined) {
    await saveInterruptedEdits(run, attempt, `-try-${run.tryNumber - 1}`);
    const proposal = await propose(run, attempt);
    if (proposal.kind === 'edits') await vetProposal(run, attempt, proposal);
    else if (proposal.kind === 'unavailable') await skipTier(run, attempt, proposal.why);
    else await finishAttempt(run, attempt, proposal.kind, proposal.why);
    if (proposal.kind === 'gave_up') {
      await endTier(run, requireTier(run, attempt.tier), {
        result: 'GAVE_UP',
        reason: `the fixer gave up: ${proposal.why}`,
      });
    }
  }
  const end = run.record.tierEnds[attempt.tier];
  if (end) return { state: end.result === 'SKIPPED' ? 'skipped' : 'stopped', summary: forHistory(run, end.reason) };
  if (attempt.outcome) return { state: 'spent', summary: forHistory(run, `${attempt.outcome}: ${attempt.why}`) };
  return { state: 'proposed', summary: forHistory(run, listSome(attempt.proposed?.map(({ path }) => path) ?? [])) };
}

async function propose(run: Repair, attempt: Attempt): Promise<Proposal> {
  const prepared = await run.recall<PreparedPrompt>(`repair-prompt-${attempt.number}`);
  if (!prepared) throw new UserError(`Attempt ${attempt.number} was not prepared.`);
  const { fixer } = requireTier(run, attempt.tier);
  if (fixer.provider === 'command') return commandProposal(run, attempt, fixer.command, prepared.prompt);
  return modelProposal(run, attempt, prepared);
}

export async function vetProposal(
  run: Repair,
  attempt: Attempt,
  proposal: Proposal & { kind: 'edits' },
): Promise<void> {
  const { repository, record, request } = run;
  await saveProposal(run, attempt, proposal.edits);
  const { allowed: unprotected, dropped } = await dropProtected(run, proposal.edits);
  const allowed = (await proposal.trim?.(unprotected)) ?? unprotected;
  attempt.dropped = dropped;
  attempt.reason = proposal.reason || `Edited ${listSome(allowed.map(({ path }) => path))}.`;

  const fingerprint = fingerprintEdits(allowed);
  const twin = record.attempts.find((other) => other !== attempt && other.fingerprint === fingerprint);
  if (twin) attempt.isEcho = true;
  const objection = twin
    ? `it repeats attempt ${twin.number}: ${twin.why}`
    : await findObjection(run, allowed, proposal.ignored);
  if (allowed.length === 0 || objection) {
    if (allowed.length > 0) attempt.fingerprint = fingerprint;
    if (objection || dropped.length > 0)
      return finishAttempt(run, attempt, 'refused', objection ?? 'it changed only what is protected');
    return finishAttempt(run, attempt, 'unusable', attempt.unvouched ? 'nothing of it is left' : 'it changed nothing');
  }

  const tree = await overlayTree(repository, record.tree, await toStoredForm(repository, allowed), 'after');
  const name = `runs/${request.runId}/attempt-${attempt.number}`;
  // An undo needs the exact bytes, which the judged tree may hold in another form.
  await keepAlive(repository, {
    [`${name}-tested`]: tree,
    [`${name}-applied`]: await overlayTree(repository, record.tree, allowed, 'after'),
  });
  Object.assign(attempt, { proposed: allowed, tree, fingerprint });
}
