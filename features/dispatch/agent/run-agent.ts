// Runs a dispatched agent, and keeps the account of each of its runs.
import type { AgentProgram } from '../../../platform/config/agent-programs.js';
import { AGENT_PRESETS } from '../../../platform/config/presets.js';
import { UserError } from '../../../platform/errors.js';
import { markdownBlock, oneLine } from '../../../platform/text/plain-text.js';
import { takeSnapshot, watchIgnoredFiles } from '../../checkout/index.js';
import { forHistory } from '../../journal/index.js';
import { addSpend, type AgentRun, type Assignment } from '../../runs/index.js';
import type { AgentResult } from '../protocol.js';
import type { UnitSite } from '../sites.js';
import { detectMissingTests } from '../worktree.js';
import { type AgentOutcome, callAgent } from './call-agent.js';
import { readEnding } from './ending.js';
import { noteFailure, recallFeedback } from './feedback.js';
import { findWorkingProgram, holdForOutages, noteOutage } from './outages.js';
import { bringUpToDate } from './prepare.js';
import { refuseUnheldWork, saveWork, workIn } from './save-work.js';

export interface AgentInput {
  taskId: string;
  number: number;
}

type AssignedTask = Assignment['tasks'][number];

/** Kept before the agent starts, so that a repeat of the step judges the same run. */
interface Beginning {
  program: AgentProgram;
  tree: string;
}

const TAIL_LENGTH = 1500;
const TAIL_LINES = 15;

export async function runAgent(run: UnitSite, { taskId, number }: AgentInput): Promise<AgentResult> {
  const { work, assignment, request } = run;
  const task = assignment.tasks.find(({ id }) => id === taskId);
  if (!task) throw new UserError(`${taskId} is not part of the run of ${request.id}.`);
  const programs = [task.agent, ...(task.agent.fallbacks ?? [])];
  let entry = work.runs.find((each) => each.number === number);
  // An earlier try may have saved the work and not lived to look at it, so only a failure is final.
  if (!entry || entry.outcome === 'interrupted' || entry.outcome === 'unjudged') {
    await bringUpToDate(run, taskId);
    entry = { number, task: taskId, outcome: 'interrupted', why: 'it did not finish', duration_seconds: 0 };
    work.runs = [...work.runs.filter((each) => each.number < number), entry];
    const beginning = await begin(run, number, programs);
    if (beginning) await runProgram(run, task, entry, beginning);
    else Object.assign(entry, { outcome: 'unavailable', why: 'The agent was not started, since it cannot work.' });
    await detectMissingTests(run);
    await run.amend({ knownFailures: await run.readKnownFailures() });
  }
  if (entry.outcome === 'unjudged') return {};

  const failure = forHistory(run, entry.why);
  if (entry.outcome !== 'unavailable')
    return { failure, isFree: entry.outcome === 'crashed' && !followsError(run, entry) };
  return { failure, isFree: true, isUnavailable: await holdForOutages(run, programs) };
}

async function begin(run: UnitSite, number: number, programs: AgentProgram[]): Promise<Beginning | undefined> {
  const earlier = await run.recall<Beginning>(`agent-start-${number}`);
  if (earlier) return earlier;
  const program = await findWorkingProgram(run, programs);
  if (!program) return undefined;
  const beginning = { program, tree: await takeSnapshot(run.repository) };
  await run.keep(`agent-start-${number}`, beginning);
  return beginning;
}

async function runProgram(run: UnitSite, task: AssignedTask, entry: AgentRun, { program, tree }: Beginning) {
  const { request, record, repository, work } = run;
  const { number } = entry;
  const name = (entry.agent = program.name ?? task.agent.type);
  Object.assign(record, { scan: undefined, gates: [] });
  await run.save();

  await run.report('working', `Agent run ${number} (${name})`);
  await watchIgnoredFiles(repository);
  const attempt = work.runs.filter((each) => each.task === task.id && each.outcome !== 'unavailable').length;
  // An agent that has finished is not run, and paid for, again.
  const outcome =
    (await run.recall<AgentOutcome>(`agent-outcome-${number}`)) ?? (await callAgent(run, task, program, attempt));
  await run.keep(`agent-outcome-${number}`, outcome);
  await run.publish(`agent-${number}.log`, await run.maskOutput(outcome));
  const { report = { words: outcome.output } } = outcome;
  record.tree = await takeSnapshot(repository);
  Object.assign(entry, { outcome: 'unjudged', why: '', duration_seconds: outcome.durationMs / 1000 });
  entry.spend = report.spend;
  work.spend = addSpend(work.runs.map(({ spend }) => spend));
  await saveWork(run, { isJudged: true });
  await refuseUnheldWork(run);

  const hasChanged = record.tree !== tree;
  // A scout may well have only read.
  const isScout = request.exemption !== undefined;
  const ending = readEnding({
    outcome,
    report,
    hasChanged,
    hasWork: isScout || (await workIn(run, record.tree)).length > 0,
    reportsSpend: !isScout && program.preset !== undefined && program.command === AGENT_PRESETS[program.preset].command,
    followsError: followsError(run, entry),
  });
  if (ending.outcome === 'unjudged') return run.keep('feedback', null);

  const said = await run.maskOutput({ ...outcome, output: report.error ?? report.words });
  const tail = said.trim().slice(-TAIL_LENGTH).split('\n').slice(-TAIL_LINES).join('\n');
  const told = ending.why + (tail && `\nThe end of its output:\n${markdownBlock(tail)}`);
  if (ending.outcome === 'empty' || ending.outcome === 'timed_out')
    return noteFailure(run, ending.outcome, ending.why, { text: told, isBehind: false });

  entry.error = tail;
  if (ending.outcome === 'unavailable') {
    const withheld = program.withheldKeys?.filter((key) => repository.env[key]) ?? [];
    await noteOutage(run, program, { agent: name, why: ending.why, error: tail, withheld_keys: withheld });
    await run.warn(`${name} cannot work: ${oneLine(tail || ending.why, 300)}`);
  }
  const cutShort = `${told}\nGo on from there, and finish the task.`;
  const feedback = hasChanged ? { text: '', isBehind: false, ...(await recallFeedback(run)), cutShort } : undefined;
  await noteFailure(run, ending.outcome, ending.why, feedback);
}

function followsError({ work }: UnitSite, { number, task, agent }: AgentRun): boolean {
  const last = work.runs.findLast((each) => each.number < number && each.task === task && each.agent === agent);
  return last?.error !== undefined;
}
