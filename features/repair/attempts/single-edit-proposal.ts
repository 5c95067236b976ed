import { readState } from '../../../platform/git/edits/file-state.js';
import { readText, stateWithText } from '../../../platform/git/edits/text-edits.js';
import { oneLine, plural } from '../../../platform/text/plain-text.js';
import type { Attempt } from '../attempt.js';
import { SEARCH_SECONDS } from '../contract.js';
import type { Repair } from '../repair.js';
import { undoesChange } from '../single-edits/list-edits.js';
import { findOnlyPassing, findPassing, keepPace, listCandidates } from '../single-edits/search.js';
import { vetProposal } from './apply.js';
import { type AttemptRef, requireAttempt } from './bookkeeping.js';
import { limitRetest, recallSuite, recallTrace } from './evidence.js';
import type { PreparedPrompt } from './prepare.js';
import { readTaskChange } from './task-change.js';

/** About what a call takes. A longer search waits until a fixer has missed. */
const QUICK_SECONDS = 30;

/** Looks for a single edit among the suspects of a prepared attempt. One that is found takes the model's place. */
export async function searchSingleEdits(
  run: Repair,
  input: AttemptRef,
): Promise<{ state: 'none' | 'proposed' | 'spent' }> {
  const attempt = requireAttempt(run, input.attempt);
  if (!attempt.isSingleEdit) await proposeSingleEdit(run, attempt);
  return { state: !attempt.isSingleEdit ? 'none' : attempt.outcome ? 'spent' : 'proposed' };
}

async function proposeSingleEdit(run: Repair, attempt: Attempt): Promise<void> {
  const { repository, record } = run;
  const searched = `searched-${record.tree}`;
  const { spectrum, seconds } = (await recallTrace(run)) ?? {};
  if (!spectrum || (await run.recall<boolean>(searched))) return;

  const { suspects = [] } = (await run.recall<PreparedPrompt>(`repair-prompt-${attempt.number}`)) ?? {};
  const files = [...new Set(suspects.map(({ path }) => path))];
  const states = new Map(
    await Promise.all(files.map(async (file) => [file, await readState(repository, file)] as const)),
  );
  const read = async (file: string) => (await readText(repository, file, states.get(file) ?? null))?.text;
  const candidates = await listCandidates(suspects, spectrum, read);
  const suite = { ...(await recallSuite(run)), gate: keepPace(await limitRetest(run), seconds) };
  const isQuick = candidates.length * (suite.seconds ?? Infinity) <= QUICK_SECONDS;
  if (candidates.length === 0 || (attempt.number === 1 && !isQuick)) return;

  await run.report('working', `Trying ${plural(candidates.length, 'single edit')}, with no model`);
  const deadline = Date.now() + SEARCH_SECONDS * 1000;
  const experiment = { repository, tree: record.tree, deadline, laboratory: run.openLaboratory() };
  const found = await findOnlyPassing(findPassing(experiment, suite, candidates));
  await run.keep(searched, true);
  if (!found) return;

  const { path, text, edit } = found;
  // The task may have meant its change, and left a test behind. Only a reader of the task can tell.
  if (undoesChange((await read(path)) ?? '', edit, (await readTaskChange(run)).removedLines)) return;
  const before = states.get(path) ?? null;
  const reason = `With no model, "${oneLine(edit.old, 80)}" became "${oneLine(edit.text, 80)}" at ${path}:${edit.line}. No other single edit that was tried passes the tests.`;
  const edits = [{ path, before, after: await stateWithText(repository, path, before, text) }];
  Object.assign(attempt, { isSingleEdit: true, rewrites: undefined });
  await vetProposal(run, attempt, { kind: 'edits', edits, reason: run.masker.mask(reason) });
}
