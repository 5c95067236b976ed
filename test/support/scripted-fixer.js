// A stand-in for a coding agent, as the `command` provider runs one.
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { tempFolder } from './folders.js';

const PROGRAM = fileURLToPath(new URL('./scripted-fixer-program.js', import.meta.url));

/**
 * Each call takes the next step, and the last step repeats. A step is `{ write, shell, say }`, all optional: files to
 * write (null deletes), then a shell line to run, then a line to print. `calls()` gives each call's prompt and
 * environment.
 */
export function scriptedFixer(...steps) {
  const folder = tempFolder({ 'steps.json': JSON.stringify(steps) });
  const command = commandFor(`'${folder}'`);
  return {
    command,
    /** Config in which this is the only fixer. */
    config: (tier = {}) => ({
      tier1: { provider: 'command', command, max_iterations: steps.length, ...tier },
      tier2: { enabled: false },
    }),
    calls: () => callsIn(folder),
  };
}

/** What follows the log's last newline is still being written. */
export function callsIn(folder) {
  const log = path.join(folder, 'calls.jsonl');
  const lines = existsSync(log) ? readFileSync(log, 'utf8').split('\n').slice(0, -1) : [];
  return lines.map((line) => JSON.parse(line));
}

/** The shell line that plays the steps in a folder, which is given as a word of the shell. */
export function commandFor(folderWord) {
  return `'${process.execPath}' '${PROGRAM}' ${folderWord}`;
}
