// Starts an agent's program in its worktree.
import path from 'node:path';
import { fixerEnvironment } from '../../../ecosystems/environment.js';
import type { AgentProgram } from '../../../platform/config/agent-programs.js';
import { AGENT_PRESETS } from '../../../platform/config/presets.js';
import { refuseFullDisk } from '../../../platform/files/disk.js';
import type { CommandOutcome } from '../../../platform/process/command-outcome.js';
import { runCommand } from '../../../platform/process/run-command.js';
import { fillInTests, specificTests, willRun } from '../../gates/index.js';
import { TAIL_FILE } from '../../journal/index.js';
import type { Assignment } from '../../runs/index.js';
import { buildAgentPrompt } from '../agent-prompt.js';
import type { UnitSite } from '../sites.js';
import { requireDispatchPlan } from '../worktree.js';
import { recallFeedback } from './feedback.js';
import { type AgentReport, OutputReader } from './read-output.js';

type AssignedTask = Assignment['tasks'][number];

/** 0.1.0 kept no report. */
export type AgentOutcome = CommandOutcome & { report?: AgentReport };

/** An event is one line, and may quote whole files. */
const LONGEST_EVENT = 1_000_000;

export async function callAgent(
  run: UnitSite,
  task: AssignedTask,
  program: AgentProgram,
  attempt: number,
): Promise<AgentOutcome> {
  const preset = program.preset && AGENT_PRESETS[program.preset];
  const hidden = [...(program.withheldKeys ?? []), ...(preset?.unset ?? [])];
  const reader = new OutputReader(preset);
  const outcome = await runCommand({
    command: program.command,
    cwd: run.request.folder,
    env: {
      ...fixerEnvironment({ ...run.repository.env, ...Object.fromEntries(hidden.map((name) => [name, undefined])) }),
      SENTINEL_TASK_ID: task.id,
      SENTINEL_ATTEMPT: String(attempt),
      SENTINEL_AGENT_TYPE: task.agent.type,
      SENTINEL_CHECKOUT: run.origin.root,
    },
    input: run.masker.mask(await writePrompt(run, task)),
    timeoutMs: program.timeoutSeconds * 1000,
    signal: run.signal,
    pidFile: path.join(run.folder, 'command.pid'),
    tailFile: path.join(run.folder, TAIL_FILE),
    readTail: preset?.events && (() => reader.end().words),
    onLine: reader.read,
    longestLine: preset?.events && LONGEST_EVENT,
  });
  await refuseFullDisk(run.disks);
  const report = reader.end();
  // Without events the output is the agent's words, and has been cut where no secret is halved.
  return { ...outcome, report: preset?.events ? report : { ...report, words: outcome.output } };
}

async function writePrompt(run: UnitSite, task: AssignedTask): Promise<string> {
  const { request, assignment } = run;
  const isGated = task.id === request.id && !request.exemption && !assignment.deferredTo;
  const gates = isGated
    ? await Promise.all(request.gates.map((gate) => fillInTests(gate, (command) => specificTests(run, command))))
    : [];
  const feedback = await recallFeedback(run);
  return buildAgentPrompt({
    task,
    checks: gates.filter(willRun).map((gate) => gate.command),
    rules: requireDispatchPlan(run).rules,
    context: await run.buildContext(task.id),
    feedback: [feedback?.cutShort, feedback?.text].filter(Boolean).join('\n\n'),
  });
}
