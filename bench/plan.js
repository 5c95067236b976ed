// Times reading a task file and planning it, at two sizes. Planning 5,000 tasks may take 15 times as long as 500.
import { buildPlan } from '../core/plan/build-plan.js';
import { parseTasks } from '../core/tasks/parse-tasks.js';

const ROUNDS = 7;
const ALLOWED_RATIO = 15;
const planning = { enabled: true, trigger: 'per_task', every_n: 3, nodes: {} };

const SHAPES = {
  'one flat list': (n) => `- [ ] T${n} [P] Add \`step${n}\` to src/steps/step${n}.ts`,
  'one long chain': (n) => `- [ ] T${n} Extend src/app.ts${n > 1 ? ` (depends on T${n - 1})` : ''}`,
  'phases and shared files': (n) =>
    `${n % 50 === 1 ? `\n## Phase ${n}\n\n` : ''}- [ ] T${n} Write the ${n % 10 ? 'rules' : 'skeleton'} in ` +
    `\`src/part${n % 97}.ts\`\n  - Files: docs/page${n}.md, assets/set${n % 7}/\n  - Depends on: T${Math.ceil(n / 2) - 1 || 'none'}`,
};

function planOnceMs(source) {
  const start = process.cpuUsage();
  const { tasks } = parseTasks(source);
  JSON.stringify(buildPlan({ tasks, previous: undefined, planning }).document, null, 2);
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

function medianMs(line, count) {
  const source = Array.from({ length: count }, (_, index) => line(index + 1)).join('\n');
  return Array.from({ length: ROUNDS }, () => planOnceMs(source)).sort((a, b) => a - b)[(ROUNDS - 1) / 2];
}

for (const [shape, line] of Object.entries(SHAPES)) {
  // The large size goes first, so that the small one is not charged for warming up.
  const large = medianMs(line, 5000);
  const small = medianMs(line, 500);
  const ratio = large / small;
  console.log(
    `${shape}: 500 tasks ${small.toFixed(0)} ms, 5,000 tasks ${large.toFixed(0)} ms, ratio ${ratio.toFixed(1)}`,
  );
  if (ratio > ALLOWED_RATIO) process.exitCode = 1;
}
