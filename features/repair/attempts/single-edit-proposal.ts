import type { TierName } from '../../../platform/config/tier-levels.js';
import { readState } from '../../../platform/git/edits/file-state.js';
import { readText, stateWithText } from '../../../platform/git/edits/text-edits.js';
import { oneLine, plural } from '../../../platform/text/plain-text.js';
import { openAttempt } from '../attempt.js';
import { SEARCH_SECONDS } from '../contract.js';
import { reachedLimit } from '../ladder-limits.js';
import type { Repair } from '../repair.js';
import { findOnlyPassing, findPassing, listCandidates } from '../single-edits/search.js';
import { vetProposal } from './apply.js';
import { type AttemptRef, requireTier } from './bookkeeping.js';
import { limitRetest, recallSuite, recallTrace } from './evidence.js';
import type { PreparedPrompt } from './prepare.js';

/** Looks for a single edit among the suspects of the attempt before. Only one that is found becomes an attempt. */
export async function searchSingleEdits(
  run: Repair,
  input: AttemptRef & { tier: TierName },
): Promise<{ state: 'none' | 'proposed' | 'spent' }> {
  const { repository, record, request } = run;
  const startedAt = Date.now();
  record.attempts = record.attempts.filter(({ number }) => number !== input.attempt);
  const { spectrum } = (await recallTrace(run)) ?? {};
  const { suspects = [] } = (await run.recall<PreparedPrompt>(`repair-prompt-${input.attempt - 1}`)) ?? {};
  const limit = reachedLimit(request.config, requireTier(run, input.tier), record, { spentUsd: 0, nextCostUsd: 0 });
  if (!spectrum || limit || (await run.findMove()) !== undefined) return { state: 'none' };

  const files = [...new Set(suspects.map(({ path }) => path))];
  const states = new Map(
    await Promise.all(files.map(async (file) => [file, await readState(repository, file)] as const)),
  );
  const read = async (file: string) => (await readText(repository, file, states.get(file) ?? null))?.text;
  const candidates = await listCandidates(suspects, spectrum, read);
  if (candidates.length === 0) return { state: 'none' };
  await run.report('working', `Trying ${plural(candidates.length, 'single edit')}, with no model`);
  const experiment = {
    repository,
    tree: record.tree,
    deadline: startedAt + SEARCH_SECONDS * 1000,
    laboratory: run.openLaboratory(),
  };
  const suite = { ...(await recallSuite(run)), gate: await limitRetest(run) };
  const found = await findOnlyPassing(findPassing(experiment, suite, candidates));
  if (!found) return { state: 'none' };

  const attempt = { ...openAttempt(input.attempt, input.tier, startedAt), isSingleEdit: true };
  record.attempts.push(attempt);
  const { path, text, edit } = found;
  const before = states.get(path) ?? null;
  const reason = `With no model, \`${oneLine(edit.old, 80)}\` became \`${oneLine(edit.text, 80)}\` at ${path}:${edit.line}. No other single edit that was tried passes the tests.`;
  const edits = [{ path, before, after: await stateWithText(repository, path, before, text) }];
  await vetProposal(run, attempt, { kind: 'edits', edits, reason: run.masker.mask(reason) });
  return { state: attempt.outcome ? 'spent' : 'proposed' };
}
