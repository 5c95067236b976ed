// The manifests under .claude/sentinel/. Reading them needs no server.
import { readFileSync } from 'node:fs';
import { mkdir, readdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { hasCode, UserError } from '../../core/errors.js';
import { REPORTS_FOLDER } from '../../core/own-files.js';
import { runFolder, taskFolder } from '../../core/report/folders.js';
import type { Manifest } from '../../core/report/manifest.js';
import { renderSummary } from '../../core/report/summary.js';
import { exists, ifExists, ignoreDamage, readJson, writeAtomically, writeJson } from '../files/files.js';

export interface Reports {
  /** Newest first. */
  manifests: Manifest[];
  /** Manifests that could not be read, relative to the repository. */
  damaged: string[];
}

export async function makeReportFolder(root: string, folder: string): Promise<string> {
  if (!(await exists(root))) throw new UserError(`${root} no longer exists.`);
  await mkdir(path.join(root, folder), { recursive: true });
  // Patches are exact and may hold secrets, so the folder keeps itself out of git.
  await writeFile(path.join(root, REPORTS_FOLDER, '.gitignore'), '*\n', { flag: 'wx' }).catch((error: unknown) => {
    if (!hasCode(error, 'EEXIST')) throw error;
  });
  return path.join(root, folder);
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

/** A damaged one counts as missing, so an open run writes it again. */
export function readManifest(root: string, taskId: string, runId: string): Promise<Manifest | undefined> {
  return readJson<Manifest>(path.join(root, runFolder(taskId, runId), 'manifest.json')).catch(ignoreDamage);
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
  const reports: Reports = { manifests: [], damaged: [] };
  for (const folder of (await list(REPORTS_FOLDER)).map((name) => `${REPORTS_FOLDER}/${name}`).filter(isWanted)) {
    for (const runId of await list(`${folder}/runs`)) {
      const file = `${folder}/runs/${runId}/manifest.json`;
      const manifest = readQuickly(path.join(root, file));
      if (isManifest(manifest)) reports.manifests.push(manifest);
      else if (manifest !== undefined) reports.damaged.push(file);
    }
  }
  reports.manifests.sort((one, other) => other.timestamp.localeCompare(one.timestamp));
  return reports;
}

/** Null when it is damaged. Over many small files, a blocking read is several times as fast. */
function readQuickly(file: string): Partial<Manifest> | null | undefined {
  try {
    return JSON.parse(readFileSync(file, 'utf8')) as Partial<Manifest> | null;
  } catch (error) {
    return hasCode(error, 'ENOENT', 'ENOTDIR') ? undefined : null;
  }
}

function isManifest(value: Partial<Manifest> | null | undefined): value is Manifest {
  return typeof value?.timestamp === 'string' && typeof value.task_id === 'string' && Array.isArray(value.warnings);
}
