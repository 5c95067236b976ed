// Each tool runs the CLI. So nothing that a command prints can reach the protocol's stdout, and a server that has been
// open for days reads the project, and sentinel itself, as they are now.
import { createInterface } from 'node:readline';
import { execa } from 'execa';
import { UserError } from '../../platform/errors.js';

export interface Caller {
  signal: AbortSignal;
  /** Gets each line of the command's progress. */
  onLine?: (line: string) => void;
  input?: string;
}

/** Returns what the command printed, and throws its error when it printed no result. */
export async function callCommand(args: string[], { signal, onLine, input = '' }: Caller) {
  const command = execa(process.execPath, [...process.argv.slice(1, 2), ...args], {
    input,
    reject: false,
    // As Ctrl-C: the command cancels the run that it started, and stays until that has cleaned up.
    cancelSignal: signal,
    killSignal: 'SIGINT',
    forceKillAfterDelay: false,
    cleanup: false,
  });
  if (onLine) createInterface(command.stderr).on('line', onLine);
  const { stdout, stderr, failed, shortMessage } = await command;
  if (failed && !stdout) throw new UserError(stderr || shortMessage || 'The command gave no result.');
  return { stdout, stderr, failed };
}

/** The same with `--json`, under which an error is printed as a result that names no run. */
export async function callForJson<Result>(args: string[], caller: Caller): Promise<Result> {
  const printed = JSON.parse((await callCommand([...args, '--json'], caller)).stdout) as Record<string, unknown>;
  if (printed.final_result === 'ERROR' && !printed.run_id) throw new UserError(String(printed.reason));
  return printed as Result;
}
