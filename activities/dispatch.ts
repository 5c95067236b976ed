// The parent run's own steps.
import path from 'node:path';
import { removeWorktree } from '../features/checkout/index.js';
import { type HeldTasks, worktreesFolder } from '../features/dispatch/index.js';
import type { OpenRun } from '../features/runs/index.js';
import { listNames, removeIfEmpty } from '../platform/files/folders.js';
import type { Dependencies } from './step.js';
import { forgetTurns } from './turns.js';

/** The children that ended without saying so, as a terminated workflow does. */
export async function findLost(
  _: OpenRun,
  { workflowIds }: { workflowIds: string[] },
  { isRunOpen }: Dependencies,
): Promise<string[]> {
  const areOpen = await Promise.all(workflowIds.map(isRunOpen));
  return workflowIds.filter((_id, position) => !areOpen[position]);
}

/** `unsaved` are the worktrees whose work could not be put on a branch. They stay. */
export async function removeWorktrees(
  run: OpenRun,
  { unsaved, held }: { unsaved: number[]; held: HeldTasks[] },
  { home }: Dependencies,
): Promise<void> {
  const { origin, request } = run;
  const folder = worktreesFolder(home, request.runId);
  noteHeldTasks(run, held);
  await run.amend({ repository: origin, gates: [] });
  for (const name of await listNames(folder)) {
    if (unsaved.includes(Number(name)))
      await run.warn(`${path.join(folder, name)} may hold unsaved work, so it stays.`);
    else await removeWorktree(origin, path.join(folder, name));
  }
  await removeIfEmpty(folder);
  forgetTurns(request.runId);
}

export function noteHeldTasks({ record }: OpenRun, held: HeldTasks[]): void {
  record.notStarted = Object.fromEntries(held.flatMap(({ tasks, waitFor }) => tasks.map((task) => [task, waitFor])));
}
