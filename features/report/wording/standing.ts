// A run in a few words, for `status` and the dashboard's page.
import { levelNamed } from '../../../platform/config/tier-levels.js';
import { oneLine, plural, shellQuote } from '../../../platform/text/plain-text.js';
import { listSome } from '../../../platform/text/wording.js';
import type { Manifest } from '../manifest.js';
import { type Standing, STATES } from './states.js';

export function describeStanding(run: Manifest): Standing {
  const { final_result: finalResult, gates, agent, onto } = run;
  const state = STATES[finalResult];
  if (run.undone_at) return { label: 'Repair undone, not verified', tone: 'bad', mark: '⏪' };
  if (finalResult === 'WAITING' && agent?.unavailable)
    return { ...state, label: describeOutage(agent.unavailable.map((each) => each.agent)) };
  const red = gates.find(({ status }) => status === 'failed' || status === 'timed_out');
  if (finalResult === 'SENTINEL_FAILURE' && red) return { ...state, label: `Failed the ${red.name} gate` };
  if (state.tone !== 'good' || run.children) return state;
  if (!agent) return { ...state, ...describeLadder(run) };
  return {
    ...state,
    label: `Promoted${onto ? ` to ${oneLine(onto)}` : ''} (${plural(agent.runs.length, 'agent run')})`,
  };
}

function describeOutage(agents: string[]): string {
  return `${agents.length > 1 ? 'Agents' : 'Agent'} ${oneLine(listSome(agents))} cannot work`;
}

function describeLadder({ tier_used: used, iterations, attempts }: Manifest): Partial<Standing> {
  const tiers = Object.entries(iterations).map(([name, count]) => ({ level: levelNamed(name) ?? 0, count }));
  const own = tiers.find(({ level }) => level === used)?.count ?? 0;
  if (attempts.findLast(({ outcome }) => outcome === 'kept')?.single_edit)
    return { label: 'Passed after a single edit' };
  if (own === 0) return { label: 'Passed with no repair' };
  const below = tiers.filter(({ level, count }) => level < used && count > 0);
  if (below.length === 0 && used < 2) return { label: `Tier ${used} passed (${plural(own, 'iteration')})` };
  const tried = below.map(({ level, count }) => `Tier ${level} ×${count}`).join(', ') || 'Tier 1 ×0';
  return { label: `Tier ${used} required (${tried})`, mark: '⚠️ ' };
}

/** For a dispatch, a line for each task that another holds up. */
export function describeHeldTasks({ not_started: held = {} }: Manifest): string[] {
  return Object.entries(held)
    .filter(([, causes]) => causes.length > 0)
    .map(([task, causes]) => oneLine(`${task} has not started: it waits for ${listSome(causes, 8)}.`));
}

/** Whom a cascade that has happened affects, and which of them were told. */
export function describeCascade({ cascade }: Manifest): string {
  const { affected_tasks: affected, annotated_tasks: told } = cascade;
  if (affected.length === 0) return 'It affects no pending task.';
  const untold = affected.filter((task) => !told.includes(task));
  return [
    `It affects ${listSome(affected, 12)}.`,
    told.length > 0 && `This run added a note to ${listSome(told, 12)}.`,
    untold.length > 0 && `This run wrote no note to ${listSome(untold, 12)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function writeCommand(verb: string, id: string): string {
  return `sentinel ${verb} ${shellQuote(oneLine(id))}`;
}

/** Whether sentinel's repair is still in place. `sentinel undo` takes back a task's latest such run. */
export function holdsRepair({ files_changed: files, undone_at: undone }: Manifest): boolean {
  return files.length > 0 && !undone;
}

/** What `sentinel undo` will restore, and what it will not. */
export function describeUndo(run: Manifest): [will: string, willNot: string] {
  const { task_id: taskId, verified_with: whole, files_changed: repaired, cascade, checkpoint } = run;
  const files = whole ? `every file that was repaired for ${whole}` : listSome(repaired.map(({ file }) => file));
  const halts = run.final_result === 'WAITING' ? 'halts this run and ' : '';
  const stays = [
    "the task's own change",
    'ignored files',
    cascade.annotated_tasks.length > 0 && `the notes on ${listSome(cascade.annotated_tasks)}`,
    cascade.re_orchestrated && 'the rearranged plan',
    checkpoint?.commit && `the commit ${checkpoint.commit.slice(0, 8)}`,
  ];
  return [
    `\`${writeCommand('undo', whole ?? taskId)}\` ${halts}restores ${files} as before the repair. The task then counts as not verified.`,
    `It leaves as they are: ${stays.filter(Boolean).join(', ')}. If a repaired file has changed since, it restores nothing.`,
  ];
}
