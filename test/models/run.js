// Runs the built CLI on a published package with a bug put in, against a real model in a real Ollama.
// `npm run test:models -- cons second` runs only those bugs. A bug that stays unrepaired is a result, and no failure:
// this fails when the model was never heard, or when sentinel's verdict differs from that of the tests.
import '../support/clean-environment.js';
import assert from 'node:assert/strict';
import { cpSync, existsSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { createProject } from '../support/project.js';
import { stopHomes, tempHome } from '../support/runtime.js';
import { BUGS, PACKAGE, withBug } from './bugs.js';
import { CACHE, startLocalOllama } from './local-ollama.js';

const ITERATIONS = 3;
const TEST_COMMAND = 'python3 -m pytest -q';

const wanted = process.argv.slice(2);
const bugs = BUGS.filter(({ name }) => wanted.length === 0 || wanted.includes(name));
assert.ok(bugs.length > 0, `The bugs are ${BUGS.map(({ name }) => name).join(', ')}.`);
const [source, runner] = [await install(PACKAGE), await install('pytest==8.3.4')];
const home = tempHome();
const ollama = await startLocalOllama();
const env = { OLLAMA_HOST: ollama.url, PYTHONPATH: runner, PYTHONDONTWRITEBYTECODE: '1' };
try {
  console.log(`${PACKAGE}, ${ollama.repository} in Ollama ${ollama.version}, at most ${ITERATIONS} attempts a bug`);
  let repaired = 0;
  for (const bug of bugs) if (await repair(bug)) repaired++;
  console.log(`Repaired ${repaired} of ${bugs.length}.`);
} finally {
  await Promise.all([ollama.stop(), stopHomes()]);
}

async function repair(bug) {
  const cwd = brokenProject(bug);
  const { exitCode, stdout, stderr } = await home.sentinel(['start', '--json'], { cwd, env });
  assert.notEqual(exitCode, 4, `Sentinel could not verify the project.\n${stderr}`);
  const { result, final_result: verdict, attempts, tokens, duration_seconds: seconds } = JSON.parse(stdout);
  console.log(
    `\n${bug.name}: ${verdict} in ${Math.round(seconds)} s, ${tokens.input} tokens in and ${tokens.output} out`,
  );
  for (const { number, outcome, why } of attempts) console.log(`  ${number}. ${outcome}: ${why}`);
  const { failed } = await execa(TEST_COMMAND, { cwd, env, shell: true, reject: false });
  if (!failed)
    console.log((await execa('git', ['diff', '--unified=1'], { cwd })).stdout || '  The code is as published.');
  assert.equal(result === 'PASS', !failed, "Sentinel's verdict differs from that of the tests.");
  assert.ok(tokens.output > 0, `The model was never heard.\n${stderr}`);
  return !failed;
}

/** The package as published is committed, and the bug is the change that an agent left. */
function brokenProject(bug) {
  const tier1 = { model: ollama.model, max_iterations: ITERATIONS, timeout_seconds: 600, context_tokens: 4096 };
  const project = createProject({ config: { gates: { test: TEST_COMMAND }, tier1, tier2: { enabled: false } } });
  cpSync(source, project.root, { recursive: true });
  project.commit();
  project.write({ [bug.file]: withBug(project.read(bug.file), bug) });
  return project.root;
}

async function install(requirement) {
  const target = path.join(CACHE, requirement.replace('==', '-'));
  const options = ['--quiet', '--no-compile', '--only-binary=:all:', '--target', target];
  if (!existsSync(target)) await execa('python3', ['-m', 'pip', 'install', ...options, requirement]);
  return target;
}
