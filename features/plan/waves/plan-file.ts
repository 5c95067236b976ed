import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { readErrorMessage, UserError } from '../../../platform/errors.js';
import { ifExists, measureFile } from '../../../platform/files/files.js';
import { refuseLargePlan } from '../../../platform/limits.js';
import { decodeText } from '../../../platform/text/encoding.js';
import { PLAN_FILE } from '../../checkout/index.js';
import type { Task } from '../tasks/task.js';
import { followPlan } from './arrange.js';
import { findDeferrals } from './deferrals.js';
import { mapPlan, type MappedPlan } from './read-plan.js';
import type { Schedule } from './schedule.js';
import { findSentinelEntry, type SentinelEntry } from './sentinel-entry.js';

/** The waves of execution_plan.json, or, when there is none, those that the tasks imply. */
export async function loadSchedule(root: string, tasks: Task[]): Promise<Schedule> {
  return followPlan(tasks, await loadPlan(root, tasks)).schedule;
}

export async function loadSentinelEntry(root: string, tasks: Task[], id: string): Promise<SentinelEntry | undefined> {
  return findSentinelEntry(tasks, await loadPlan(root, tasks), id);
}

/** By task key, the key of the task that it is verified with. */
export async function loadDeferrals(root: string, tasks: Task[]): Promise<Record<string, string>> {
  const plan = await loadPlan(root, tasks);
  return findDeferrals(tasks, followPlan(tasks, plan).schedule, plan);
}

export async function loadPlan(root: string, tasks: Task[]): Promise<MappedPlan | undefined> {
  refuseLargePlan(PLAN_FILE, await measureFile(path.join(root, PLAN_FILE)));
  const bytes = await ifExists(readFile(path.join(root, PLAN_FILE))).catch((error: unknown) => {
    throw new UserError(`${PLAN_FILE} cannot be read: ${readErrorMessage(error)}`);
  });
  if (!bytes) return undefined;
  // Its schema is slow to load, and many projects have no plan.
  const { parsePlan } = await import('./parse-plan.js');
  return mapPlan(parsePlan(decodeText(bytes)?.text ?? ''), tasks);
}
