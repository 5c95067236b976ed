import { namesFile, type Schedule, type Task } from '../../plan/index.js';
import { mentionsSymbol } from '../../radius/index.js';
import { listInterfaceChanges, needsAttention, type Standing } from './standings.js';

/** The work that lies ahead of whoever reads the context. */
export interface Outlook {
  tasks: Task[];
  schedule: Schedule;
  task?: Task;
  prompt?: string;
  now: Date;
}

/** A run that belongs to no wave is never left behind by one, so it is by time. */
const LOOSE_RUN_MATTERS_MS = 7 * 24 * 3600 * 1000;

/** Those that still matter, the most relevant first. Equals keep their order. */
export function rankStandings(standings: Standing[], outlook: Outlook): Standing[] {
  const { tasks, schedule, task, now } = outlook;
  const waves = new Map(schedule.waves.flatMap((wave) => wave.tasks.map(({ id }) => [id, wave.id] as const)));
  const findWave = ({ key }: Task) => waves.get(key) ?? 0;
  const pending = tasks.filter(({ done }) => !done).sort((one, other) => findWave(one) - findWave(other));
  const next = task ?? pending[0];
  const current = next ? findWave(next) : (schedule.waves.at(-1)?.id ?? 0);
  const named = task ? [task] : namedIn(outlook);
  const focus = named.length > 0 ? named : pending.filter((each) => findWave(each) === current);

  const isCurrent = (standing: Standing) => {
    const wave = waves.get(standing.task_id);
    if (wave === undefined) return isRecent(standing, now);
    if (task && wave > current) return false;
    if (wave >= current - 1 || needsAttention(standing)) return true;
    if (next && listInterfaceChanges(standing).length > 0) return true;
    return !task && pending.some((each) => concerns(standing, each));
  };
  return standings
    .map((standing) => ({ standing, isRelated: focus.some((each) => concerns(standing, each)) }))
    .filter(({ standing, isRelated }) => isRelated || standing.final_result === 'WAITING' || isCurrent(standing))
    .sort(
      (one, other) => Number(other.isRelated) - Number(one.isRelated) || weigh(other.standing) - weigh(one.standing),
    )
    .map(({ standing }) => standing);
}

/** False where `rankStandings` would give these back as they are, whatever the tasks, to a reader with no task. */
export function needsRanking(standings: Standing[], now: Date): boolean {
  return standings.length > 1 || standings.some((standing) => !needsAttention(standing) || !isRecent(standing, now));
}

/** The files of the task that the reader is to work on, when that is known. */
export function filesAhead(outlook: Outlook): string[] {
  return (outlook.task ? [outlook.task] : namedIn(outlook)).flatMap(({ files }) => files);
}

function isRecent({ timestamp }: Standing, now: Date): boolean {
  return now.getTime() - Date.parse(timestamp) < LOOSE_RUN_MATTERS_MS;
}

function namedIn({ tasks, prompt = '' }: Outlook): Task[] {
  const words = new Set(prompt.toLowerCase().match(/\w+(?:[.-]\w+)*/g));
  // A bare number in a prompt is seldom a task.
  return tasks.filter(({ key }) => /\D/.test(key) && words.has(key.toLowerCase()));
}

function concerns(standing: Standing, task: Task): boolean {
  const changes = listInterfaceChanges(standing);
  const places = [...standing.files_changed, ...changes, ...standing.callers, ...standing.findings];
  return (
    [task.key, ...task.dependsOn].includes(standing.task_id) ||
    standing.cascade.affected_tasks.includes(task.key) ||
    places.some(({ file }) => namesFile(task.files, file)) ||
    changes.some((change) => mentionsSymbol(task.text, change))
  );
}

function weigh(standing: Standing): number {
  const changes = listInterfaceChanges(standing);
  if (needsAttention(standing)) return 3;
  return changes.some(({ breaking }) => breaking) ? 2 : Math.min(changes.length, 1);
}
