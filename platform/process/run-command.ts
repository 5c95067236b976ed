import { rm } from 'node:fs/promises';
import { execa, type Options } from 'execa';
import { UserError } from '../errors.js';
import { exists } from '../files/files.js';
import type { CommandEnding, CommandOutcome } from './command-outcome.js';
import { isExecutable } from './find-program.js';
import { carryLoaderVariables } from './loader-variables.js';
import { OutputCollector } from './output.js';
import { recordGroup, startWatchdog, stopGroup, stopRecordedGroup } from './process-group.js';
import { openStreams, type Streams } from './streams.js';
import { keepTail } from './tail-file.js';

/** A longer delay makes `setTimeout` fire at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;

export interface CommandRequest {
  /** Any shell line. */
  command: string;
  cwd: string;
  /** The whole environment: nothing is inherited. */
  env: NodeJS.ProcessEnv;
  timeoutMs: number;
  /** Its reason is thrown, once the process group is gone. */
  signal?: AbortSignal;
  /** Without it, stdin is empty. */
  input?: string;
  /** Where the process group is recorded, so that a repeat can first stop what an interrupted attempt left. */
  pidFile?: string;
  /** Sees every line of output, also those that the outcome leaves out. */
  onLine?: (line: string) => void;
  /** Of a longer line, `onLine` gets only the two ends. */
  longestLine?: number;
  /** Holds the latest output, unmasked, while the command runs. */
  tailFile?: string;
  /** What goes there in place of the output. */
  readTail?: () => string;
}

/** Runs a shell line in a process group of its own, of which nothing is left afterwards. */
export async function runCommand(request: CommandRequest): Promise<CommandOutcome> {
  const { cwd, input, onLine, pidFile, signal, tailFile } = request;
  if (!(await exists(cwd))) throw new UserError(`Cannot run a command in ${cwd}: the folder does not exist.`);
  if (pidFile) await stopRecordedGroup(pidFile);
  const output = new OutputCollector(onLine, request.longestLine);
  const streams = await openStreams(input, (chunk) => output.write(chunk));
  const started = performance.now();
  const dropTail = tailFile ? keepTail(tailFile, request.readTail ?? (() => output.peek())) : undefined;
  const ending = await runGroup(request, streams)
    .finally(() => streams.close())
    .finally(dropTail);
  signal?.throwIfAborted();
  return { ending, output: output.end(), durationMs: Math.round(performance.now() - started) };
}

async function runGroup(request: CommandRequest, { inputFd, outputFd }: Streams): Promise<CommandEnding> {
  const { cwd, pidFile, signal, timeoutMs } = request;
  const { command, env } = carryLoaderVariables(request.command, request.env);
  // People write `source .venv/bin/activate && pytest`, which a plain sh does not know.
  const shell = (await isExecutable('/bin/bash')) ? '/bin/bash' : '/bin/sh';
  signal?.throwIfAborted();
  const watchdog = startWatchdog();
  // execa takes any descriptor, though its types stop at 9.
  const stdio = [inputFd, outputFd, outputFd] as Options['stdio'];
  const child = execa(shell, ['-c', '--', command], {
    cwd,
    env,
    extendEnv: false,
    stdio,
    detached: true,
    reject: false,
  });
  const group = child.pid;
  if (group === undefined) {
    await watchdog.release();
    throw new UserError(`Cannot start a shell in ${cwd}: ${(await child).originalMessage}`);
  }
  watchdog.guard(group);
  const interruption = interruptAfter(timeoutMs, signal);
  try {
    if (pidFile) await recordGroup(pidFile, group);
    const result = await Promise.race([child, interruption.happened]);
    if (!result) return { kind: 'timed_out', afterMs: timeoutMs };
    if (result.exitCode !== undefined) return { kind: 'exited', code: result.exitCode };
    return { kind: 'signalled', signal: result.signal ?? 'an unknown signal' };
  } finally {
    interruption.cancel();
    await stopGroup(group);
    await watchdog.release();
    if (pidFile) await rm(pidFile, { force: true });
  }
}

function interruptAfter(timeoutMs: number, signal?: AbortSignal): { happened: Promise<undefined>; cancel(): void } {
  let cancel = (): void => {};
  const happened = new Promise<undefined>((resolve) => {
    const interrupt = (): void => resolve(undefined);
    const timer = setTimeout(interrupt, Math.min(timeoutMs, MAX_TIMER_MS));
    signal?.addEventListener('abort', interrupt);
    cancel = () => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', interrupt);
    };
  });
  return { happened, cancel };
}
