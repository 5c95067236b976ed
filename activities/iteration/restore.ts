import path from 'node:path';
import { findConflicts, revertEdits } from '../../adapters/edits/apply-edits.js';
import type { CheckoutImage } from '../../adapters/edits/checkout-image.js';
import { stopRecordedGroup } from '../../adapters/process/process-group.js';
import type { OpenRun } from '../../adapters/store/open-run.js';
import { type Attempt, repairEdits } from '../../core/run/record.js';
import { listSome } from '../../core/wording.js';
import { recallGate } from '../gate.js';
import { finishAttempt, rollBack, saveProposal } from './attempt.js';
import { editsOfCommand } from './command-proposal.js';

/** Leaves no half-judged edit behind, however the run ended. After a failure, `on_fail: restore` removes the rest. */
export async function restoreCheckout(run: OpenRun, { hasFailed }: { hasFailed: boolean }): Promise<void> {
  for (const attempt of run.record.attempts.filter(({ outcome }) => outcome === undefined)) {
    await takeBackUnfinished(run, attempt);
    await finishAttempt(run, attempt, 'interrupted', 'the run ended before it was judged, so it was taken back');
  }
  if (hasFailed && run.request.config.on_fail === 'restore') await takeBackRepair(run);
}

/** Puts back whatever an interrupted attempt wrote, after saving it under the attempt's ref plus `suffix`. */
export async function takeBackUnfinished(run: OpenRun, attempt: Attempt, suffix = ''): Promise<void> {
  await stopRecordedGroup(path.join(run.folder, 'command.pid'));
  await removeTrialTests(run, attempt);
  const image =
    attempt.tree === undefined ? await run.recall<CheckoutImage>(`image-${attempt.tier}-${attempt.number}`) : undefined;
  if (image) {
    attempt.edits = await editsOfCommand(run, image);
    await saveProposal(run, attempt, attempt.edits, suffix);
    if (attempt.edits.length > 0)
      await run.warn(`What changed during an interrupted attempt is saved as ${attempt.ref}.`);
  }
  await rollBack(run, attempt);
  attempt.edits = [];
}

export async function removeTrialTests(run: OpenRun, attempt: Attempt): Promise<void> {
  const left = await revertEdits(run.repository, attempt.trialEdits ?? []);
  if (left.length > 0)
    await run.warn(`${listSome(left)} was written for a challenge and has been edited, so it stays.`);
  attempt.trialEdits = undefined;
}

async function takeBackRepair(run: OpenRun): Promise<void> {
  const { record, repository } = run;
  const edits = repairEdits(record);
  if (edits.length === 0) return;
  const conflicts = await findConflicts(repository, edits);
  if (conflicts.length > 0) return run.warn(`The repair stays despite on_fail: ${listSome(conflicts)} changed since.`);
  await revertEdits(repository, edits);
  const first = await Promise.all(record.gates.map(({ name }) => recallGate(run, 0, name)));
  Object.assign(record, {
    restored: true,
    tree: record.taskTree,
    gatesFrom: 0,
    gates: first.flatMap((each) => each?.result ?? []),
  });
  await run.report('note', 'The repair is taken back (on_fail: restore); its patches are kept');
}
