import { UserError } from '../../../platform/errors.js';
import { findCommit } from '../../../platform/git/repository.js';
import { oneLine } from '../../../platform/text/plain-text.js';
import { listSome } from '../../../platform/text/wording.js';
import { readReports, refuseUnreadableLatest } from '../../report/index.js';
import { replayOnto } from '../merge/merge.js';
import type { UnitSite } from '../sites.js';
import { enterWorktree, furnishWorktree, targetHead } from '../worktree.js';
import { type Feedback, recallFeedback } from './feedback.js';
import { emptyWorktree } from './save-work.js';

/** Prepares the worktree the first time, and after a failed merge moves the work onto the branch as it is now. */
export async function bringUpToDate(run: UnitSite, taskId: string): Promise<void> {
  const { work } = run;
  const feedback = await recallFeedback(run);
  const isFirst = work.head === undefined;
  if (!isFirst && !feedback?.isBehind) return;
  if (isFirst) work.commit ??= await findDeferredWork(run, taskId);
  else await emptyWorktree(run);
  // Until the work is back in the worktree, only its commit has it, so nothing may be saved over that.
  work.head = undefined;
  await run.save();

  const head = await targetHead(run);
  await enterWorktree(run, work.worktree, head);
  const conflicts = work.commit ? await replayOnto(run.repository, head, work.commit) : [];
  const failure = await furnishWorktree(run, head);
  if (failure && !work.commit) throw new UserError(oneLine(`${failure.reason} ${failure.output.slice(-300)}`));
  work.head = head;
  const markers = conflicts.length > 0 ? ` Resolve the conflict markers in ${listSome(conflicts, 20)}.` : '';
  const text = `${feedback?.text ?? ''}\n\nThe worktree now holds the branch as it is, with your work on top.${markers}`;
  if (feedback || markers) await run.keep('feedback', { text, isBehind: false } satisfies Feedback);
  await run.save();
}

/** The branch on which an earlier dispatch left this task, to be verified with the one that completes it. */
async function findDeferredWork({ origin }: UnitSite, taskId: string): Promise<string | undefined> {
  const reports = await readReports(origin.root, taskId);
  const manifests = reports.manifests.filter(({ result }) => result !== null);
  refuseUnreadableLatest({ ...reports, manifests });
  const [earlier] = manifests;
  const branch = earlier?.final_result === 'DEFERRED' ? earlier.agent?.branch : undefined;
  return branch && findCommit(origin, `refs/heads/${branch}`);
}
