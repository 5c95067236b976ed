// Keeps a unit's work safe on a branch.
import path from 'node:path';
import { UserError } from '../../../platform/errors.js';
import type { Edit } from '../../../platform/git/edit.js';
import { keepAlive } from '../../../platform/git/own-refs.js';
import { commitTree, findCommit } from '../../../platform/git/repository.js';
import { diffTrees, overlayTree } from '../../../platform/git/trees.js';
import { oneLine } from '../../../platform/text/plain-text.js';
import { listSome } from '../../../platform/text/wording.js';
import {
  coverMatcher,
  explainUnheld,
  findSubmoduleCommits,
  inspectCheckout,
  isConfigFile,
  takeSnapshot,
} from '../../checkout/index.js';
import { namesFile } from '../../plan/index.js';
import { keepIgnoredWork, keepSecretFiles, settleKeptFiles } from '../kept-files.js';
import { claimBranch, deleteBranch, findClaimedBranch, moveBranch } from '../merge/merge.js';
import type { UnitSite } from '../sites.js';
import { liftOutages } from './outages.js';

/** The agent's work in `tree`. Its edits to the task file and the plan are left out, and to the config unless asked for. */
export async function workIn(run: UnitSite, tree: string): Promise<Edit[]> {
  const { base, tasks } = run.request;
  const isAskedFor = (file: string) => isConfigFile(file) && tasks.some(({ files }) => namesFile(files, file));
  const wasIgnored = coverMatcher((await run.recall<string[]>('ignored')) ?? []);
  const edits = await diffTrees(run.repository, base.rev, tree);
  return edits.filter(({ path: file, before }) =>
    run.isOwnFile(file) ? isAskedFor(file) : before !== null || !wasIgnored(file),
  );
}

/** Commits the work to the unit's branch: the tree that the gates judged, or else whatever is in the worktree. */
export async function saveWork(run: UnitSite, { isJudged }: { isJudged: boolean }): Promise<void> {
  const { request, record, repository, origin, work, assignment } = run;
  if (work.head === undefined) return;
  const tree = isJudged ? record.tree : await takeSnapshot(repository);
  // The branch gets one commit. What that leaves out, and the agent's own commits, stay reachable here.
  const agentsHead = (await findCommit(repository, 'HEAD')) ?? work.head;
  const name = `runs/${request.runId}/agent-${work.runs.length}`;
  await keepAlive(repository, { [name]: tree, ...(agentsHead !== work.head && { [`${name}-commits`]: agentsHead }) });

  const subjects = assignment.tasks.map(({ id, title }) => oneLine(run.masker.mask(`${id}: ${title}`), 100));
  const message = [subjects.at(-1), subjects.slice(0, -1).join('\n')].filter(Boolean).join('\n\n');
  await keepIgnoredWork(repository, request.runId);
  const { shared, secret, warning } = await keepSecretFiles(repository, request.runId, await workIn(run, tree));
  await run.keep('secret-files', secret);
  if (warning) await run.warn(warning);
  const result = await overlayTree(repository, work.head, shared, 'after');
  work.commit = await commitTree(origin, { tree: result, parents: [work.head], message });
  if (work.branch) await moveBranch(origin, work.branch, work.commit);
  else work.branch = await claimOnce(run, work.commit);
  await run.save();
}

/** The commit is noted first, so that a repeat finds the branch that an interrupted try made for it. */
async function claimOnce(run: UnitSite, commit: string): Promise<string> {
  const earlier = await run.recall<string>('claimed-for');
  const made = earlier && (await findClaimedBranch(run.origin, earlier));
  if (made) return moveBranch(run.origin, made, commit).then(() => made);
  await run.keep('claimed-for', commit);
  return claimBranch(run.origin, run.request.id, commit);
}

/** What no commit can hold can be neither promoted nor put on the branch, so its worktree must stay. */
export async function refuseUnheldWork(run: UnitSite): Promise<void> {
  const { work } = run;
  if (work.head === undefined) return;
  const { tree, unheld } = await inspectCheckout(run.repository);
  const moved = await findSubmoduleCommits(run.repository, work.head, tree);
  if (unheld.length + moved.length === 0) return;
  const problem = explainUnheld(unheld) || `${listSome(moved)} is a submodule with commits that only the worktree has.`;
  throw new UserError(`The agent's work cannot all be committed, and stays in ${work.worktree}. ${problem}`);
}

/** Puts all that the worktree holds on the branch, or throws. After that the worktree may be used again. */
export async function emptyWorktree(run: UnitSite): Promise<void> {
  await saveWork(run, { isJudged: false });
  await refuseUnheldWork(run);
}

export async function putWorkAway(run: UnitSite): Promise<void> {
  await settleBranch(run);
  // The trouble may have been this task's alone. A dispatch that has ended has no outage to lift.
  await liftOutages(run).catch((error: unknown) => {
    if (!(error instanceof UserError)) throw error;
  });
  const queue = path.join(run.work.worktree, '../queue');
  const warning = await settleKeptFiles(run.origin, run.request.runId, queue);
  if (warning) await run.warn(warning);
}

/** Work that has landed needs its branch no longer, unless someone has added to it since it was judged. */
async function settleBranch(run: UnitSite): Promise<void> {
  const { record, repository, origin, work } = run;
  if (work.promoted) {
    const { tree, unheld } = await inspectCheckout(repository);
    const later = await diffTrees(repository, record.treeAfterGates ?? record.tree, tree);
    if (later.length + unheld.length === 0) {
      if (work.branch) await deleteBranch(origin, work.branch);
      work.branch = undefined;
      return;
    }
  }
  await emptyWorktree(run);
  if (work.branch) await run.report('note', `The work is kept on the branch ${work.branch}`);
}
