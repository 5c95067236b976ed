import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { createInterface } from 'node:readline';
import type { Manifest } from '../../features/report/index.js';
import { type Decision, type OpenRun, runFolder } from '../../features/runs/index.js';
import { readErrorMessage } from '../../platform/errors.js';
import { ifExists } from '../../platform/files/files.js';
import { shellQuote, stripControls } from '../../platform/text/plain-text.js';
import { colorsFor, notify, warn } from '../output.js';
import { unavailableLines } from './agent.js';

interface Choice {
  key: string;
  decision: Decision;
  text: string;
}

const CASCADE_CHOICES: Choice[] = [
  { key: 'a', decision: 'approve', text: 'Auto-apply cascade and continue' },
  { key: 'r', decision: 'review', text: 'Review changes manually before continuing' },
  { key: 'h', decision: 'halt', text: "Halt execution — I'll fix this myself" },
];

const ESCALATION_CHOICES: Choice[] = [
  { key: 't', decision: 'retry', text: 'Try again' },
  { key: 'a', decision: 'approve', text: 'Approve: promote the work as it is, on record' },
  { key: 'r', decision: 'review', text: 'Review the changes' },
  { key: 'h', decision: 'halt', text: 'Halt this task, and keep its branch' },
];

export function isInteractive(): boolean {
  return process.stdin.isTTY && process.stderr.isTTY;
}

/** Why a run is paused: an agent's work was escalated, or a repair needs a cascade. */
export function pauseReport(manifest: Manifest): string[] {
  const { task_id: taskId, agent, cascade, change_radius: radius, interface_changes: changes } = manifest;
  const lines = agent
    ? [
        ...(agent.unavailable?.flatMap(unavailableLines) ?? [
          `⚠️  SENTINEL: ${taskId} is escalated.`,
          `  ${manifest.reason}`,
        ]),
        `Worktree: ${agent.worktree}`,
      ]
    : [
        `⚠️  SENTINEL: Cascade required for ${taskId} fix.`,
        ...(radius?.exceeded ?? []).map((axis) => `  ${axis}`),
        ...changes.flatMap(({ before, after }) => [
          ...(before ? [`    - ${before}`] : []),
          ...(after ? [`    + ${after}`] : []),
        ]),
        `Affected tasks: ${cascade.affected_tasks.join(', ') || 'none'}`,
        ...(manifest.cascade_preview?.trimEnd().split('\n') ?? []),
      ];
  return lines.map(stripControls);
}

export function howToAnswer({ task_id: taskId, agent }: Manifest): string {
  const command = `sentinel signal ${shellQuote(stripControls(taskId))}`;
  if (agent?.unavailable)
    return `The work so far is kept. Once the agent can work, every task goes on with: ${command} retry`;
  return `Answer with: ${command} approve | review | retry | halt`;
}

export function showPause(manifest: Manifest): void {
  const choices = ['Options:', ...choicesFor(manifest).map(({ key, text }) => `  [${key}] ${text}`)];
  notify(['', ...pauseReport(manifest), '', ...(isInteractive() ? choices : [howToAnswer(manifest)])].join('\n'));
}

/** Asks until it gets an answer, which it hands to `send`. An abort withdraws the question. */
export async function askDecision(
  manifest: Manifest,
  signal: AbortSignal,
  send: (decision: Decision) => Promise<void>,
  review: () => Promise<void>,
): Promise<void> {
  const choices = choicesFor(manifest);
  // Without `terminal` the terminal edits the line itself, and Ctrl-C stays a signal.
  const lines = createInterface({ input: process.stdin, terminal: false, signal });
  process.stderr.write('> ');
  for await (const line of lines) {
    const answer = line.trim().toLowerCase();
    const chosen = choices.find(({ key, decision }) => answer === key || answer === decision)?.decision;
    if (chosen && chosen !== 'review') {
      lines.close();
      return send(chosen).catch((error: unknown) => warn(`The answer was not delivered: ${readErrorMessage(error)}`));
    }
    if (chosen) await review();
    process.stderr.write(`Type ${choices.map(({ key }) => key).join(', ')}, then Enter.\n> `);
  }
}

/** A run's patch, with secrets masked and nothing in it that a terminal would act on. */
export async function readDiff({ request, origin, masker }: OpenRun, of?: Manifest): Promise<string> {
  const folder = of ? runFolder(of.task_id, of.run_id) : runFolder(request.id, request.runId);
  const patch = await ifExists(readFile(path.join(origin.root, folder, 'diff.patch'), 'utf8'));
  return masker.mask(stripControls(patch ?? ''));
}

export function colorDiff(diff: string, stream: NodeJS.WriteStream): string {
  const { green, red, cyan } = colorsFor(stream);
  return diff
    .replace(/^\+.*/gm, (line) => green(line))
    .replace(/^-.*/gm, (line) => red(line))
    .replace(/^@@.*/gm, (line) => cyan(line));
}

export async function showDiff(run: OpenRun, of: Manifest): Promise<void> {
  process.stderr.write(colorDiff(await readDiff(run, of), process.stderr));
}

function choicesFor({ agent }: Manifest): Choice[] {
  return agent ? ESCALATION_CHOICES : CASCADE_CHOICES;
}
