// Dispatches scripted agents: `agents` runs thirty at once, a fifth of them failing once; `tasks` runs 300 in turn.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import '../test/support/clean-environment.js';
import { tempFolder } from '../test/support/folders.js';
import { withClient } from '../test/support/history.js';
import { createProject } from '../test/support/project.js';
import { sharedHome, stopSharedHome } from '../test/support/shared-home.js';

/** Temporal warns at this many events. */
const MOST_EVENTS = 10_240;
const MOST_MEMORY_GROWTH = 1.5;

// Task N doubles its number into a file. Every fifth agent gets it wrong at first.
const AGENT = `n=\${SENTINEL_TASK_ID#T}; mkdir -p answers
if [ $((n % 5)) = 0 ] && [ "$SENTINEL_ATTEMPT" = 1 ]; then echo wrong; else echo $((n * 2)); fi > "answers/$n.txt"`;

const SUITE = `import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';

test('every answer is twice its number', () => {
  for (const name of readdirSync('answers')) assert.equal(Number(readFileSync(\`answers/\${name}\`, 'utf8')), 2 * parseInt(name));
});
`;

async function dispatch(count, concurrency) {
  const project = createProject({
    config: { gates: { test: 'node --test' }, gate_concurrency: 2, agents: { default: { command: AGENT } } },
    committed: {
      'answers/0.txt': '0\n',
      'test/answers.test.mjs': SUITE,
      'tasks.md': Array.from({ length: count }, (_, at) => `- [ ] T${at + 1} Write answers/${at + 1}.txt\n`).join(''),
    },
  });
  await project.expect(0, ['up']);
  const { pid } = JSON.parse(readFileSync(path.join(sharedHome(), 'worker.json'), 'utf8'));
  const megabytes = [];
  const sampler = setInterval(
    () => megabytes.push(Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)])) / 1024),
    2000,
  );
  const whole = await project
    .expect(0, ['run', '--all', '--concurrency', String(concurrency)])
    .finally(() => clearInterval(sampler));

  assert.equal(whole.runs.filter(({ result, agent }) => result === 'PASS' && agent.promoted).length, count);
  assert.equal(project.read('tasks.md').match(/\[x\]/g).length, count);
  const retried = whole.runs.filter(({ agent }) => agent.runs.length > 1).length;
  const promotions = project.git('rev-list', '--first-parent', 'HEAD').split('\n').slice(0, -1);
  console.log(
    `${count} tasks, ${concurrency} agents at once: all landed in ${promotions.length} promotions, ${retried} after a retry, in ${Math.round(whole.duration_seconds)} s`,
  );
  return { project, whole, promotions, megabytes };
}

async function thirtyAgents() {
  const { project, promotions } = await dispatch(30, 30);
  const checkout = path.join(tempFolder(), 'checkout');
  project.git('worktree', 'add', '--quiet', '--detach', checkout);
  for (const commit of promotions) {
    execFileSync('git', ['checkout', '--quiet', commit], { cwd: checkout });
    execFileSync(process.execPath, ['--test'], { cwd: checkout, stdio: 'ignore' });
  }
  console.log('  The suite, run again, passes at every promotion.');
}

async function threeHundredTasks() {
  const { whole, megabytes } = await dispatch(300, 8);
  const lengths = await withClient(async (client) => {
    const found = [];
    for await (const run of client.workflow.list({ query: `WorkflowId="${whole.workflow_id}"` }))
      found.push(run.historyLength);
    return found;
  });
  const third = Math.ceil(megabytes.length / 3);
  const peaks = [0, 1, 2].map((part) => Math.round(Math.max(...megabytes.slice(part * third, (part + 1) * third))));
  console.log(`  The parent ran as ${lengths.length} executions, the longest of ${Math.max(...lengths)} events.`);
  console.log(`  The worker's peak memory in each third of the run: ${peaks.join(', ')} MB.`);
  assert.ok(Math.max(...lengths) < MOST_EVENTS && peaks[2] / peaks[0] < MOST_MEMORY_GROWTH);
}

const PARTS = { agents: thirtyAgents, tasks: threeHundredTasks };
try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) await PARTS[name]();
} finally {
  await stopSharedHome();
}
