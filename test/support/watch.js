import assert from 'node:assert/strict';
import { eventually } from './runtime.js';

const running = new Set();

/** Starts `sentinel watch --json`. Call `killWatchers` afterwards. */
export function startWatch(project) {
  const child = project.sentinel(['watch', '--json']);
  running.add(child);
  let said = '';
  let heard = 0;
  child.stderr.on('data', (chunk) => (said += chunk));
  return {
    /** Waits for the next line of progress that matches. */
    async says(pattern) {
      const match = await eventually(pattern, () => pattern.exec(said.slice(heard))).catch((error) => {
        throw new Error(`${error.message}\n${said}`);
      });
      heard += match.index + match[0].length;
    },
    /** Ends it, and returns each run as `ID RESULT`. */
    async stop(signal = 'SIGTERM') {
      process.kill(child.pid, signal);
      const { exitCode, stdout } = await child;
      assert.equal(exitCode, 0, said);
      return JSON.parse(stdout).runs.map((run) => `${run.task_id} ${run.final_result}`);
    },
  };
}

export function killWatchers() {
  for (const child of running) child.kill('SIGKILL');
  running.clear();
}
