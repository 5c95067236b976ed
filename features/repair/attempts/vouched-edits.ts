import { readVersions } from '../../../platform/git/blobs.js';
import { type Edit, isChange } from '../../../platform/git/edit.js';
import { stateWithText } from '../../../platform/git/edits/text-edits.js';
import type { Attempt } from '../attempt.js';
import type { RepairPrompt } from '../prompts/repair-prompt.js';
import type { Repair } from '../repair.js';
import { dropUnvouched } from '../vouching/vouch.js';
import { recallErrors, recallTrace, traceEdits } from './evidence.js';
import { readFailingTests } from './vet-edits.js';

/** A model's edits, less those that no failing test vouches for. The attempt notes what was dropped. */
export async function keepVouchedEdits(
  run: Repair,
  attempt: Attempt,
  edits: Edit[],
  { suspects, shown }: RepairPrompt,
): Promise<Edit[]> {
  const { repository } = run;
  const { versions } = await readVersions(repository, edits);
  const rewrites = versions.flatMap(({ path, before, after }) =>
    before && after !== null ? { path, before, text: after } : [],
  );
  const { files, dropped } = await dropUnvouched(rewrites, {
    errors: await recallErrors(run),
    tests: (await readFailingTests(run)).map(({ text }) => text).join('\n'),
    spectrum: (await recallTrace(run))?.spectrum,
    traceRepair: (sources) => traceEdits(run, edits, sources),
    guesses: suspects.filter(({ isReached }) => isReached),
    asked: shown.flatMap(({ path, target }) => (target ? { path, lines: target } : []))[0],
  });
  if (dropped.length === 0) return edits;
  attempt.unvouched = dropped;
  const trim = async (edit: Edit): Promise<Edit> => {
    const text = files.find(({ path }) => path === edit.path)?.text;
    return text === undefined
      ? edit
      : { ...edit, after: await stateWithText(repository, edit.path, edit.before, text) };
  };
  return (await Promise.all(edits.map(trim))).filter(isChange);
}
