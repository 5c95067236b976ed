// Where the work of `sentinel run` lands.
import { findOntoStart, listLandedTasks } from '../../features/dispatch/index.js';
import type { TaskFile } from '../../features/plan/index.js';
import { currentBranch, isAncestor, type Repository } from '../../platform/git/repository.js';
import { warn } from '../output.js';

export interface Target {
  /** Undefined on a detached HEAD. */
  branch?: string;
  /** The commit that the agents start from. */
  start: string;
  /** The tasks that are done there, whatever the user's task file says. */
  landed: string[];
}

export async function findTarget(origin: Repository, head: string, file: TaskFile, onto?: string): Promise<Target> {
  if (onto === undefined) return { branch: await currentBranch(origin), start: head, landed: [] };
  const start = await findOntoStart(origin, onto, head);
  if (!(await isAncestor(origin, head, start))) warn(`Agents start from ${onto}, which lacks some of your commits.`);
  return { branch: onto, start, landed: await listLandedTasks(origin, start, file) };
}
