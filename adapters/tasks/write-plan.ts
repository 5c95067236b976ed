import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { PLAN_FILE } from '../../core/own-files.js';
import { followPlan } from '../../core/plan/arrange.js';
import { buildPlan, type Planning } from '../../core/plan/build-plan.js';
import type { PlanDocument } from '../../core/plan/plan-format.js';
import { namesFile } from '../../core/tasks/ownership.js';
import type { Task } from '../../core/tasks/task.js';
import { decodeText, encodeText } from '../../core/text-encoding.js';
import { ifExists, writeAtomically } from '../files/files.js';
import { withLock } from '../files/lock.js';
import { loadPlan } from './plan-file.js';

export interface Reorchestration {
  root: string;
  lock: string;
  tasks: Task[];
  sourceKeys: string[];
  /** The files that the repair changed. */
  files: string[];
  planning: Planning;
}

/** Gives the repaired files to the source task, and moves pending tasks out of its way. True if the plan changed. */
export async function reorchestrate({
  root,
  lock,
  tasks,
  sourceKeys,
  files,
  planning,
}: Reorchestration): Promise<boolean> {
  return withLock(lock, async () => {
    const previous = await loadPlan(root, tasks);
    const sources = sourceKeys.flatMap((key) => previous?.planned.get(key) ?? []);
    const owner = sources.at(-1)?.entry;
    const { tasks: owning, cycle } = followPlan(tasks, previous);
    // A cycle is for `sentinel plan` to report. It does not undo a verdict.
    if (!owner || cycle) return false;

    const owned = owning.flatMap((task) => (sourceKeys.includes(task.key) ? task.files : []));
    const gained = [...new Set(files)].filter((file) => !namesFile(owned, file));
    if (gained.length === 0) return false;
    owner.repaired_files = [...(owner.repaired_files ?? []), ...gained];
    return writePlan(root, buildPlan({ tasks, previous, planning, ownershipChanged: true }).document);
  });
}

/** Writes the plan as the present one was saved, unless that already says the same. True if it wrote. */
export async function writePlan(root: string, document: PlanDocument): Promise<boolean> {
  const file = path.join(root, PLAN_FILE);
  const bytes = await ifExists(readFile(file));
  const present = bytes && decodeText(bytes);
  const json = `${JSON.stringify(document, null, 2)}\n`;
  if (present && saysTheSame(present.text, json)) return false;

  const text = present?.text.includes('\r\n') ? json.replaceAll('\n', '\r\n') : json;
  await writeAtomically(file, present && present.encoding !== 'latin1' ? encodeText({ ...present, text }) : text);
  return true;
}

function saysTheSame(present: string, json: string): boolean {
  try {
    return isDeepStrictEqual(JSON.parse(present), JSON.parse(json));
  } catch {
    return false;
  }
}
