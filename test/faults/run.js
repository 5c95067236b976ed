// npm run test:faults [-- --seeds 1-200,305] [--full-disk] [--jobs 3] [--results FILE]
// With --results each seed's result is added to the file, and the seeds that have passed there are not run again.
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import pLimit from 'p-limit';
import '../support/clean-environment.js';
import { isHomeFull, runSeedOnFullDisk } from './full-disk.js';
import { planOf, runSeed } from './seeded.js';

const { values: options } = parseArgs({
  options: {
    seeds: { type: 'string', default: '1-200' },
    'full-disk': { type: 'boolean' },
    jobs: { type: 'string', default: '3' },
    results: { type: 'string' },
  },
});
if (process.platform !== 'linux') throw new Error('This finds its processes in /proc, so it needs Linux.');

// Exiting removes the homes, and a worker whose home is gone stops itself and its server.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

function seedsIn(range) {
  const [, first, last = first] = /^(\d+)(?:-(\d+))?$/.exec(range) ?? [];
  if (!(Number(first) <= Number(last))) throw new Error(`${range} is not a seed, or a range such as 1-200.`);
  return Array.from({ length: last - first + 1 }, (_, offset) => Number(first) + offset);
}

const recorded = options.results && existsSync(options.results) ? readFileSync(options.results, 'utf8') : '';
const earlier = recorded.split('\n').slice(0, -1).map(JSON.parse);

async function resultOf(seed) {
  const { scenario, victims } = planOf(seed);
  const disk = isHomeFull(seed) ? 'checkout and home' : 'checkout';
  const fault = options['full-disk'] ? `fill ${disk}` : `kill ${victims.join(', ')}`;
  const passed = earlier.find((each) => each.seed === seed && each.fault === fault && !each.failure);
  if (passed) return passed;
  const result = { seed, scenario, fault };
  const started = performance.now();
  try {
    result.outcome = await (options['full-disk'] ? runSeedOnFullDisk : runSeed)(seed);
  } catch (error) {
    result.failure = error.message;
  }
  result.seconds = Math.round((performance.now() - started) / 1000);
  const verdict = result.failure ? `FAILED. ${result.failure}` : `ok, ${result.outcome}`;
  console.log(`${seed} ${scenario}, ${result.fault}, ${result.seconds} s: ${verdict}`);
  if (options.results) appendFileSync(options.results, `${JSON.stringify(result)}\n`);
  return result;
}

const results = await pLimit(Number(options.jobs)).map(options.seeds.split(',').flatMap(seedsIn), resultOf);
const table = {};
for (const { scenario, fault } of results) (table[scenario] ??= {})[fault] = (table[scenario][fault] ?? 0) + 1;
console.table(table);
const failed = results.filter(({ failure }) => failure).map(({ seed }) => seed);
console.log(`${results.length - failed.length} of ${results.length} seeds passed.`);
if (failed.length > 0) console.log(`To repeat the others: --seeds ${failed.join(',')}`);
process.exitCode = failed.length > 0 ? 1 : 0;
