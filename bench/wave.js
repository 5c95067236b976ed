// Times a green wave of 30 tasks against one bare run of its 5 s suite. The wave may take 2.5 times as long.
import { loadavg } from 'node:os';
import { execa } from 'execa';
import '../test/support/clean-environment.js';
import { createProject } from '../test/support/project.js';
import { stopSharedHome } from '../test/support/shared-home.js';

const TASKS = 30;
const SUITE_MS = 5000;
const ROUNDS = 3;
const ALLOWED_RATIO = 2.5;

const numbers = Array.from({ length: TASKS }, (_, at) => at + 1);
const SUITE = `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

for (let n = 1; n <= ${TASKS}; n++) {
  test(\`adds \${n}\`, async () => {
    await sleep(${Math.ceil(SUITE_MS / TASKS)});
    assert.equal((await import(\`../src/add\${n}.js\`)).add(1), 1 + n);
  });
}
`;

function waveProject() {
  return createProject({
    committed: {
      'package.json': JSON.stringify({ type: 'module', scripts: { test: 'node --test' } }),
      'test/add.test.js': SUITE,
      'tasks.md': numbers.map((n) => `- [x] T${n} [P] Add src/add${n}.js\n`).join(''),
    },
    uncommitted: Object.fromEntries(numbers.map((n) => [`src/add${n}.js`, `export const add = (x) => x + ${n};\n`])),
  });
}

async function seconds(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

async function runWave(project) {
  const { runs } = await project.expect(0, ['start', '--wave', '1']);
  if (runs.filter(({ result }) => result === 'PASS').length !== TASKS) throw new Error('Not every task passed.');
}

const ratios = [];
try {
  await waveProject().expect(0, ['up']);
  for (let round = 1; round <= ROUNDS; round++) {
    const project = waveProject();
    const bare = await seconds(() => execa('npm', ['test'], { cwd: project.root }));
    const wave = await seconds(() => runWave(project));
    ratios.push(wave / bare);
    console.log(
      `Round ${round}: suite ${bare.toFixed(1)} s, wave ${wave.toFixed(1)} s, ratio ${(wave / bare).toFixed(2)}`,
    );
  }
} finally {
  await stopSharedHome();
}
const median = ratios.sort((one, other) => one - other)[Math.floor(ROUNDS / 2)];
console.log(`Median ratio ${median.toFixed(2)}, with the server up; load average ${loadavg()[0].toFixed(1)}`);
if (median > ALLOWED_RATIO) process.exitCode = 1;
