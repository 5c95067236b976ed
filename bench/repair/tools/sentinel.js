// The built CLI, with one tier and no memory of the other bugs.
import { stringify } from 'yaml';
import { tempHome } from '../../../test/support/runtime.js';
import { inCheckout } from '../cases.js';

let home;

export function sentinel(repairCase, { url, model, iterations }, score) {
  const { published, task } = repairCase;
  const config = {
    gates: { test: published.test, compile: false, lint: false, review: false },
    tier1: { model, max_iterations: iterations, timeout_seconds: 7200 },
    tier2: { enabled: false },
    max_total_duration_min: 600,
    // The published code has its own TODO comments, which count as new in the task's files.
    placeholders: { fail_on_detect: false },
  };
  const files = { 'sentinel.yml': stringify(config), 'tasks.md': `- [x] ${task.id} ${task.text}\n` };
  home ??= tempHome();
  const repair = async (cwd) => {
    const env = { ...published.env, OLLAMA_HOST: url };
    const args = ['start', '--task', task.id, '--base', 'HEAD', '--json'];
    const { exitCode, stdout, stderr } = await home.sentinel(args, { cwd, env });
    if (![0, 1, 2].includes(exitCode)) throw new Error(`sentinel exited ${exitCode}.\n${stderr}`);
    return score(cwd, JSON.parse(stdout).result === 'PASS', stderr);
  };
  return inCheckout(repairCase, repair, files);
}
