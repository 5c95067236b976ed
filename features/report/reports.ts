// The manifests under .claude/sentinel/. Reading them needs no server.
import { readFileSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { hasCode, readErrorMessage, UserError } from '../../platform/errors.js';
import { ifExists, writeAtomically, writeJson } from '../../platform/files/files.js';
import { compareTexts } from '../../platform/text/order.js';
import { REPORTS_FOLDER } from '../checkout/index.js';
import { makeReportFolder, runFolder, taskFolder } from '../runs/index.js';
import type { Manifest } from './manifest.js';
import { renderSummary } from './markdown/summary.js';
import { readRunStart } from './pruning/retention.js';
import { parseManifest } from './read-manifest.js';

export interface Reports {
  /** Newest first. */
  manifests: Manifest[];
  /** The runs whose manifest is damaged or newer. `problem` names the file. */
  unreadable: { runId: string; problem: string }[];
}

/** Writes a run's three files into its own folder and, when `isLatest`, into the task's folder too. */
export async function writeReport(
  root: string,
  manifest: Manifest,
  patch: Uint8Array,
  isLatest: boolean,
): Promise<void> {
  const summary = renderSummary(manifest);
  const folders = [runFolder(manifest.task_id, manifest.run_id), ...(isLatest ? [taskFolder(manifest.task_id)] : [])];
  for (const relative of folders) {
    const folder = await makeReportFolder(root, relative);
    await Promise.all([
      writeAtomically(path.join(folder, 'diff.patch'), patch),
      writeAtomically(path.join(folder, 'summary.md'), summary),
    ]);
    // The manifest goes last: whoever sees it can rely on the other two.
    await writeJson(path.join(folder, 'manifest.json'), manifest);
  }
}

/** The one reader of manifests. `folder` is a run's, relative to `root`. Blocking is several times as fast over many. */
export function readManifestIn(root: string, folder: string): Manifest | undefined {
  const file = `${folder}/manifest.json`;
  try {
    return parseManifest(file, readFileSync(path.join(root, file)));
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR')) return undefined;
    throw error;
  }
}

export async function readManifest(root: string, taskId: string, runId: string): Promise<Manifest | undefined> {
  return readManifestIn(root, runFolder(taskId, runId));
}

/** The manifests that the tasks of a wave or a dispatch have of their own. A task that has not begun has none. */
export async function readMembers(root: string, whole: Manifest): Promise<Manifest[]> {
  const ids = whole.tasks.filter((id) => id !== whole.task_id);
  const found = await Promise.all(ids.map((id) => readManifest(root, id, whole.children?.[id] ?? whole.run_id)));
  return found.filter((member) => member !== undefined);
}

/** Every run of every task, or of one task. Letter case in `taskId` makes no difference. */
export async function readReports(root: string, taskId?: string): Promise<Reports> {
  const list = async (folder: string) => (await ifExists(readdir(path.join(root, folder)))) ?? [];
  const isWanted = (folder: string) =>
    taskId === undefined || folder.toLowerCase() === taskFolder(taskId).toLowerCase();
  const reports: Reports = { manifests: [], unreadable: [] };
  for (const folder of (await list(REPORTS_FOLDER)).map((name) => `${REPORTS_FOLDER}/${name}`).filter(isWanted)) {
    for (const runId of await list(`${folder}/runs`)) {
      try {
        const manifest = readManifestIn(root, `${folder}/runs/${runId}`);
        if (manifest) reports.manifests.push(manifest);
      } catch (error) {
        reports.unreadable.push({ runId, problem: readErrorMessage(error) });
      }
    }
  }
  reports.manifests.sort((one, other) => compareTexts(other.timestamp, one.timestamp));
  return reports;
}

/** For whoever acts on the latest run: an older verdict must not stand in for one that cannot be read. */
export function refuseUnreadableLatest({ manifests: [newest], unreadable }: Reports): void {
  const latest = unreadable.find(({ runId }) => !newest || !(readRunStart(runId) < readRunStart(newest.run_id)));
  if (latest) throw new UserError(latest.problem);
}
