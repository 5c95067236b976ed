// Whose is what, when one run judges several tasks.
import { isBlocking } from '../blocking.js';
import { namesFile } from '../tasks/ownership.js';
import type { ChangeScan, ChargedFinding } from './record.js';
import { activeTasks, type FileClaim, isGroup, type RunRequest } from './request.js';

type Group = Pick<RunRequest, 'id' | 'tasks'>;

export function ownersOf(file: string, tasks: FileClaim[]): string[] {
  return tasks.filter(({ files }) => namesFile(files, file)).map(({ id }) => id);
}

/** The other task that a changed file belongs to. A task that names no file cannot disown one. */
export function otherOwnerOf(file: string, ours: FileClaim[], others: FileClaim[]): string | undefined {
  const canDisown = ours.length > 0 && ours.every(({ files }) => files.length > 0);
  return canDisown && ownersOf(file, ours).length === 0 ? ownersOf(file, others)[0] : undefined;
}

/** A file that no task of the group names could be anyone's work, so it counts against all of them. */
export function answersFor(
  taskId: string,
  { file, task }: Pick<ChargedFinding, 'file' | 'task'>,
  group: Group,
): boolean {
  if (!isGroup(group)) return true;
  const owners = task === undefined ? ownersOf(file, activeTasks(group)) : [task];
  return owners.length === 0 || owners.includes(taskId);
}

/** The tasks that are being judged: neither deferred nor untouched. */
export function judgedTasks(group: Group, scan: ChangeScan | undefined): FileClaim[] {
  return activeTasks(group).filter(({ id }) => !scan?.notStarted.includes(id));
}

/** A repaired file is charged once: to the first task that names it, or else to the first task. */
export function chargedWithRepairOf(file: string, tasks: FileClaim[]): string | undefined {
  return ownersOf(file, tasks)[0] ?? tasks[0]?.id;
}

/** Whether the findings leave no task for the gates to judge. */
export function blocksEveryTask(group: Group, scan: ChangeScan): boolean {
  const blocking = scan.findings.filter(isBlocking);
  const isBlocked = ({ id }: FileClaim) => blocking.some((finding) => answersFor(id, finding, group));
  return blocking.length > 0 && judgedTasks(group, scan).every(isBlocked);
}
