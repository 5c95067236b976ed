// The diffs of a run: the task's change, the repair as a whole, and each attempt.
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { attemptPatchName } from '../../features/repair/index.js';
import { type Manifest, orderByEvidence, type PatchFile, splitPatch } from '../../features/report/index.js';
import { runFolder } from '../../features/runs/index.js';
import { ifExists } from '../../platform/files/files.js';
import { askGit } from '../../platform/git/git.js';
import { sentinelRef } from '../../platform/git/own-refs.js';
import type { Repository } from '../../platform/git/repository.js';
import { showChange } from '../../platform/git/trees.js';

export interface WholePatch {
  files: PatchFile[];
  source: string;
  problem?: string;
}

/** The manifest's ids are those of its folder, as the index has checked. No other field of it makes a path. */
export async function readStoredPatch(root: string, run: Manifest, attempt?: number): Promise<WholePatch> {
  const source =
    attempt === undefined
      ? `${runFolder(run.task_id, run.run_id)}/diff.patch`
      : `${runFolder(run.verified_with ?? run.task_id, run.run_id)}/${attemptPatchName(attempt)}`;
  const text = await ifExists(readFile(path.join(root, source), 'utf8'));
  if (text === undefined) return { files: [], source, problem: `The diff cannot be shown: \`${source}\` is gone.` };
  return { files: splitPatch(text), source };
}

/** The change as it was judged, repair included. */
export async function readTaskPatch(repository: Repository, run: Manifest): Promise<WholePatch> {
  // An agent's commit is rewritten as it lands, so its patch is kept with the run.
  const isStored = run.agent && run.final_result !== 'RUNNING';
  const patch = isStored ? await readStoredPatch(repository.root, run) : await compareSnapshots(repository, run);
  return { ...patch, files: orderByEvidence(patch.files, run) };
}

async function compareSnapshots(repository: Repository, run: Manifest): Promise<WholePatch> {
  const [from, to] = await Promise.all([
    findTree(repository, [run.base?.rev, sentinelRef(`runs/${run.run_id}/from`)]),
    findTree(repository, [run.tree, sentinelRef(`runs/${run.run_id}/judged`)]),
  ]);
  const text = from && to && (await showChange(repository, from, to));
  if (!from || !to || text === undefined) {
    const lost = from ? 'the snapshot that was judged' : 'the snapshot that the change was measured from';
    const problem = `The diff cannot be shown: git no longer has ${lost}. \`git gc\` removes one once its ref under \`refs/sentinel/\` is gone.`;
    return { files: [], source: '', problem };
  }
  const own = new Set([...run.task_change.files, ...run.files_changed.map(({ file }) => file)]);
  const files = splitPatch(text).filter(({ name }) => own.has(name));
  return { files, source: `git diff ${from.slice(0, 12)} ${to.slice(0, 12)}` };
}

async function findTree(repository: Repository, revs: (string | null | undefined)[]): Promise<string | undefined> {
  for (const rev of revs) {
    const tree = rev && (await askGit(repository, ['rev-parse', '--verify', '--end-of-options', `${rev}^{tree}`]));
    if (tree) return tree;
  }
  return undefined;
}
