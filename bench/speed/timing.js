import { spawnSync } from 'node:child_process';
import { CLI } from '../../test/support/runtime.js';
import { sharedHome } from '../../test/support/shared-home.js';

export const median = (numbers) => numbers.toSorted((one, other) => one - other)[Math.floor(numbers.length / 2)];

/** How many milliseconds a program takes. It must exit with `code`, so that a quick failure is never a good time. */
export function time([program, ...args], { code = 0, ...options } = {}) {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, { encoding: 'utf8', ...options });
  const ms = performance.now() - start;
  if (status !== code) throw new Error(`${[program, ...args].join(' ')} exited ${status}:\n${stdout}\n${stderr}`);
  return { ms, stdout };
}

export function timeSentinel({ root }, args, options) {
  const env = { ...process.env, SENTINEL_HOME: sharedHome(), OLLAMA_HOST: '127.0.0.1:9' };
  return time([process.execPath, CLI, ...args], { cwd: root, env, ...options });
}

/** Runs the two in turn, so that a change in the machine's load hits both. The first round only warms up. */
export function compare(rounds, work, baseline) {
  const pairs = Array.from({ length: rounds + 1 }, () => [work().ms, baseline().ms]).slice(1);
  const ratios = pairs.map(([ours, theirs]) => ours / theirs);
  return {
    value: median(ratios),
    range: `${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)}`,
    detail: `${[0, 1].map((side) => Math.round(median(pairs.map((pair) => pair[side])))).join(' against ')} ms`,
  };
}
