import type { PlanDocument, PlanEntry, PlanWave } from './parse-plan.js';

export type { PlanDocument, PlanEntry, PlanSettings, PlanWave } from './parse-plan.js';

export function entryId(task: PlanEntry): string {
  return String(task.task_id ?? task.id);
}

export function isSentinelEntry(task: PlanEntry): boolean {
  const isSentinel = (role?: string | null) => role?.toLowerCase() === 'sentinel';
  return isSentinel(task.type) || isSentinel(task.agent_role) || /^SENTINEL-/i.test(entryId(task));
}

/** Whether sentinel computed the waves, and so may compute them again. */
export function isOurPlan(plan: PlanDocument): boolean {
  return plan.execution_plan.planner === 'sentinel';
}

export function waveNumber(planned: PlanWave, index: number): number {
  return Number(/\d+/.exec(String(planned.wave_id ?? planned.id))?.[0] ?? index + 1);
}
