import { keepAlive } from '../../platform/git/own-refs.js';
import { findCommit, type Repository } from '../../platform/git/repository.js';
import { takeWholeSnapshot } from '../checkout/index.js';
import { keptAttempts } from '../repair/index.js';
import type { RunRecord } from './record.js';
import type { RunRequest } from './request.js';

/** Takes the snapshot that is to be judged, and forgets what was found about any earlier one. */
export async function beginJudging(
  repository: Repository,
  { runId, base }: Pick<RunRequest, 'runId' | 'base'>,
  record: RunRecord,
): Promise<void> {
  [record.tree, record.head] = await Promise.all([takeWholeSnapshot(repository), findCommit(repository, 'HEAD')]);
  if (keptAttempts(record).length === 0) record.taskTree = record.tree;
  record.treeAfterGates = undefined;
  record.gates = [];
  record.proof = undefined;
  record.gatesFrom = 0;
  if (record.review) record.review.findings = [];
  const trees = {
    // The change can then be shown after a rebase. A tree, so that the old commits do not linger in `git log --all`.
    [`runs/${runId}/from`]: `${base.rev}^{tree}`,
    [`runs/${runId}/task`]: record.taskTree,
    [`runs/${runId}/judged`]: record.tree,
  };
  await keepAlive(repository, trees, record.head);
}
