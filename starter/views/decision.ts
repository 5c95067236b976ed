import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { ifExists } from '../../adapters/files/files.js';
import { messageOf } from '../../core/errors.js';
import { shellQuote, stripControls } from '../../core/plain-text.js';
import { runFolder } from '../../core/report/folders.js';
import type { Manifest } from '../../core/report/manifest.js';
import type { Decision } from '../../core/run/protocol.js';
import type { RunRequest } from '../../core/run/request.js';
import { createMasker } from '../../core/secrets.js';
import { colorsFor, notify, warn } from '../output.js';

const OPTIONS: { key: string; decision: Decision; text: string }[] = [
  { key: 'a', decision: 'approve', text: 'Auto-apply cascade and continue' },
  { key: 'r', decision: 'review', text: 'Review changes manually before continuing' },
  { key: 'h', decision: 'halt', text: "Halt execution — I'll fix this myself" },
];

export function isInteractive(): boolean {
  return process.stdin.isTTY && process.stderr.isTTY;
}

export function cascadeReport({
  task_id: taskId,
  cascade,
  change_radius: radius,
  interface_changes: changes,
}: Manifest): string[] {
  return [
    `⚠️  SENTINEL: Cascade required for ${taskId} fix.`,
    ...(radius?.exceeded ?? []).map((axis) => `  ${axis}`),
    ...changes.flatMap(({ before, after }) => [
      ...(before ? [`    - ${before}`] : []),
      ...(after ? [`    + ${after}`] : []),
    ]),
    `Affected tasks: ${cascade.affected_tasks.join(', ') || 'none'}`,
  ].map(stripControls);
}

export function howToAnswer({ task_id: taskId }: Manifest): string {
  return `Answer with: sentinel signal ${shellQuote(stripControls(taskId))} approve | review | retry | halt`;
}

export function showPause(manifest: Manifest): void {
  const options = ['Options:', ...OPTIONS.map(({ key, text }) => `  [${key}] ${text}`)];
  notify(['', ...cascadeReport(manifest), '', ...(isInteractive() ? options : [howToAnswer(manifest)])].join('\n'));
}

/** Asks until it gets an answer, which it hands to `send`. An abort withdraws the question. */
export async function askDecision(signal: AbortSignal, send: (decision: Decision) => Promise<void>): Promise<void> {
  // Without `terminal` the terminal edits the line itself, and Ctrl-C stays a signal.
  const lines = createInterface({ input: process.stdin, terminal: false, signal });
  process.stderr.write('> ');
  for await (const line of lines) {
    const answer = line.trim().toLowerCase();
    const option = OPTIONS.find(({ key, decision }) => answer === key || answer === decision);
    if (option) {
      lines.close();
      return send(option.decision).catch((error: unknown) => warn(`The answer was not delivered: ${messageOf(error)}`));
    }
    process.stderr.write('Type a, r or h, then Enter.\n> ');
  }
}

/** The repair of a run, with secrets masked and nothing in it that a terminal would act on. */
export async function readDiff({ id, runId, repository }: RunRequest): Promise<string> {
  const patch = await ifExists(readFile(path.join(repository.root, runFolder(id, runId), 'diff.patch'), 'utf8'));
  return createMasker(repository.env).mask(stripControls(patch ?? ''));
}

export function colorDiff(diff: string, stream: NodeJS.WriteStream): string {
  const { green, red, cyan } = colorsFor(stream);
  return diff
    .replace(/^\+.*/gm, (line) => green(line))
    .replace(/^-.*/gm, (line) => red(line))
    .replace(/^@@.*/gm, (line) => cyan(line));
}

export async function showDiff(request: RunRequest): Promise<void> {
  process.stderr.write(colorDiff(await readDiff(request), process.stderr));
}
