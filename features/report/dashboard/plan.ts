// The plan as waves, with each task in the state that its runs give it.
import { listSome } from '../../../platform/text/wording.js';
import type { Schedule, Task } from '../../plan/index.js';
import { isOpen } from '../../verdict/index.js';
import type { PlanTask, PlanWave, Row, RunRow } from './api.js';
import { isRun } from './rows.js';

export function planWaves(tasks: Task[], { waves }: Schedule, newestFirst: Row[]): PlanWave[] {
  const byKey = new Map(tasks.map((task) => [task.key, task]));
  const telling = tellingRuns(newestFirst);
  return waves.map((wave) => ({
    id: wave.id,
    tasks: wave.tasks.flatMap(({ id }) => {
      const task = byKey.get(id);
      return task
        ? { id, title: task.title, is_ticked: task.done, ...describeTask(task, telling.get(id.toLowerCase())) }
        : [];
    }),
  }));
}

/** For each task: a paused run, else a running one, else its latest. An open group stands in until the task has its own. */
function tellingRuns(newestFirst: Row[]): Map<string, Row> {
  const telling = new Map<string, Row>();
  const urgency = ({ final_result: state }: Row) => (state === 'WAITING' ? 2 : Number(state === 'RUNNING'));
  for (const row of newestFirst.filter(({ kind }) => kind !== 'review')) {
    const held = telling.get(row.task_id.toLowerCase());
    if (!held || urgency(row) > urgency(held)) telling.set(row.task_id.toLowerCase(), row);
  }
  for (const group of newestFirst.filter(isOpenRun)) {
    for (const id of group.tasks) {
      const own = telling.get(id.toLowerCase());
      if (!own || (urgency(own) === 0 && own.timestamp < group.started_at)) telling.set(id.toLowerCase(), group);
    }
  }
  return telling;
}

function isOpenRun(row: Row): row is RunRow {
  return isRun(row) && isOpen(row.final_result);
}

function describeTask(task: Task, row: Row | undefined): Pick<PlanTask, 'state' | 'run' | 'note'> {
  const after = (tasks: string[]) => (tasks.length > 0 ? `After ${listSome(tasks)}` : '');
  if (!row)
    return { state: task.done ? 'UNVERIFIED' : 'PENDING', run: null, note: task.done ? '' : after(task.dependsOn) };
  const run = { task_id: row.task_id, run_id: row.run_id };
  if (isRun(row) && row.is_dispatch)
    return { state: 'QUEUED', run, note: after(row.not_started?.[task.key] ?? task.dependsOn) };
  if (isRun(row) && row.result === 'PASS')
    return { state: row.proof_level, run, note: row.evidence ?? 'The proof gate did not run' };
  return { state: row.stall ? 'STALLED' : row.final_result, run, note: row.step ?? row.reason };
}
