// What a dispatch's board means to a person.
import { listSome } from '../../platform/text/wording.js';
import { gravestResult, type Outcome } from '../verdict/index.js';
import { type Board, unitsIn, type UnitStanding } from './board.js';
import type { HeldTasks, UnitStep } from './protocol.js';
import { matchOverlaps } from './unit-set.js';

const MOST_NAMES = 8;
const MOST_GROUPS = 5;

/** The gravest result of any unit, and an account of them all. */
export function sumUpBoard(board: Board, units: UnitStep[]): Outcome {
  const groups = new Map<string, string[]>();
  for (const [unit, standing] of board.units.entries()) {
    const label = labelStanding(standing);
    groups.set(label, [...(groups.get(label) ?? []), units[unit]?.taskId ?? '']);
  }
  const results = board.units.flatMap(({ finalResult }) => finalResult ?? []);
  const isPaused = unitsIn(board, 'paused').length > 0;
  const held = listHeldTasks(board, units).filter(({ waitFor }) => waitFor.length > 0);
  const sentences = [
    ...[...groups].map(([label, ids]) => `${label}: ${listSome(ids, MOST_NAMES)}.`),
    ...held.slice(0, MOST_GROUPS).map(describeHold),
    ...(isPaused || held.length === 0 ? [] : [adviseOn([...new Set(held.flatMap(({ waitFor }) => waitFor))])]),
  ];
  return { finalResult: isPaused ? 'WAITING' : gravestResult(results), reason: sentences.join(' ') };
}

/** The units that have not started, by those that were started, have not landed, and are needed directly or not. */
export function listHeldTasks(board: Board, units: UnitStep[]): HeldTasks[] {
  const waiting = unitsIn(board, 'waiting');
  const causes = new Map(waiting.map((unit) => [unit, [] as string[]]));
  for (const [cause, { state, hasLanded }] of board.units.entries()) {
    if (state === 'waiting' || hasLanded) continue;
    const stuck = matchOverlaps(cause);
    // A unit comes after all that it needs.
    for (const unit of waiting) {
      if (!units[unit] || !stuck.overlaps(units[unit].needs)) continue;
      stuck.add(unit);
      causes.get(unit)?.push(units[cause]?.taskId ?? '');
    }
  }
  const groups = new Map<string, HeldTasks>();
  for (const [unit, all] of causes) {
    const waitFor = all.slice(0, MOST_NAMES);
    const group = groups.get(waitFor.join('\n')) ?? { tasks: [], waitFor };
    group.tasks.push(units[unit]?.taskId ?? '');
    groups.set(waitFor.join('\n'), group);
  }
  return [...groups.values()];
}

function describeHold({ tasks, waitFor }: HeldTasks): string {
  return `${listSome(tasks, MOST_NAMES)} ${tasks.length > 1 ? 'wait' : 'waits'} for ${listSome(waitFor, MOST_NAMES)}.`;
}

function adviseOn(causes: string[]): string {
  const names = listSome(causes, MOST_NAMES);
  return `To go on, repeat the \`sentinel run\` command, which gives ${names} to an agent again; or first finish, tick and commit ${names} yourself.`;
}

function labelStanding({ state, hasLanded, finalResult, isUnavailable }: UnitStanding): string {
  if (state === 'paused') return isUnavailable ? 'Waiting for an agent that can work' : 'Waiting for a decision';
  if (state === 'waiting') return 'Not started';
  if (state !== 'ended') return 'Under way';
  if (hasLanded) return finalResult === 'PASSED' ? 'Promoted' : 'Promoted without passing';
  return finalResult === 'DEFERRED' ? 'Deferred' : 'Not promoted';
}
