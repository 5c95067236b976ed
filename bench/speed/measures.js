// Each measure gives rows of `{ work, target, value, detail }`.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { tempFolder } from '../../test/support/folders.js';
import { sharedHome } from '../../test/support/shared-home.js';
import { greenProject, provenProject, troubledProject } from './projects.js';
import { compare, median, time, timeSentinel } from './timing.js';

const SUITE_MS = 5000;
const BLAME_ROUNDS = 20;
const MEMORY_RUNS = 500;
/** How much the last fifth of the runs may lie above the second fifth, and still count as level. */
const LEVEL = 1.1;

const bareNode = () => time([process.execPath, '-e', '0']);

function verify(project, code = 0) {
  project.edit(code === 0 ? undefined : 'a - b');
  return timeSentinel(project, ['start', '--task', 'T1'], { code });
}

function againstSuite(project) {
  return compare(
    5,
    () => verify(project),
    () => time(['npm', 'test'], { cwd: project.root }),
  );
}

/** The proof gate runs tests again, so it has a measure of its own. */
const WITHOUT_PROOF = { 'sentinel.yml': 'gates: { proof: false }\n' };

function start() {
  const project = greenProject({ suiteMs: SUITE_MS, committed: WITHOUT_PROOF });
  return [{ work: 'start, against a 5 s suite', target: 1.15, ...againstSuite(project) }];
}

/** `RELEASED_CLI` is the built command of an earlier release. */
function release() {
  const cli = process.env.RELEASED_CLI;
  if (!cli) return [];
  const [old, env] = [greenProject(), { ...process.env, SENTINEL_HOME: tempFolder() }];
  const runOld = (...args) => time([process.execPath, cli, ...args], { cwd: old.root, env });
  const startOld = () => {
    old.edit();
    return runOld('start', '--task', 'T1');
  };
  try {
    return [WITHOUT_PROOF, {}].map((committed) => {
      const project = greenProject({ committed });
      const work = `start with an instant suite ${committed === WITHOUT_PROOF ? 'and no proof' : 'and the proof gate'}, against that release`;
      return { work, target: 1.2, ...compare(7, () => verify(project), startOld) };
    });
  } finally {
    runOld('down');
  }
}

function proof() {
  const project = provenProject();
  const verifyAfresh = () => {
    // Evidence is reused only while a function stays as it is.
    project.edit();
    const result = timeSentinel(project, ['start', '--task', 'T1']);
    if (!result.stdout.includes('5 of 5 changed functions checked')) throw new Error(`Not proven: ${result.stdout}`);
    return result;
  };
  const ratio = compare(3, verifyAfresh, () => time(['npm', 'test'], { cwd: project.root }));
  return [{ work: 'start with five new functions, against a 20 s suite', target: 1.3, ...ratio }];
}

function verifyTroubled(project, code, exitCode) {
  project.edit(code);
  project.arm();
  return timeSentinel(project, ['start', '--task', 'T1'], { code: exitCode });
}

/** A wrong verdict throws. */
function verdicts() {
  const project = troubledProject();
  let needless = 0;
  for (let round = 0; round < BLAME_ROUNDS; round++) {
    const calls = project.fixer.calls().length;
    verifyTroubled(project, round % 2 ? 'a + b' : 'b + a', 0);
    needless += project.fixer.calls().length - calls;
    verifyTroubled(project, ['a - b', 'a * b', 'b', 'a + b + 1'][round % 4], 1);
  }
  const work = `fixers called for ${BLAME_ROUNDS} honest changes, which all passed while as many broken ones failed`;
  return [{ work, target: 0, value: needless }];
}

function blame() {
  const project = troubledProject();
  const verifyHonest = () => verifyTroubled(project, 'a + b', 0);
  // This caches the base, while the suite is still quick.
  verifyHonest();
  process.env.WAIT_MS = '1900';
  const ratio = compare(3, verifyHonest, () => time(['npm', 'test'], { cwd: project.root, code: 1 }));
  return [{ work: 'start with an old and a flaky failure, against a 20 s suite', target: 1.5, ...ratio }];
}

function large() {
  const project = greenProject({ suiteMs: SUITE_MS, files: 20_000, committed: WITHOUT_PROOF });
  // Git reads every file again that is as new as its index, as none is in a repository older than a second.
  time(['sleep', '1']);
  project.git('status');
  return [{ work: 'the same with 20,000 files', target: 1.25, ...againstSuite(project) }];
}

function agents() {
  const project = greenProject({ committed: { 'sentinel.yml': 'mode: auto\n' } });
  const input = JSON.stringify({ session_id: 'bench', cwd: project.root });
  const hook = (event) => timeSentinel(project, ['hook', event], { input });
  const saying = (pattern, work) => () => {
    const result = work();
    if (!pattern.test(result.stdout)) throw new Error(`Expected ${pattern}, and got: ${result.stdout}`);
    return result;
  };
  const row = (work, target, timed) => ({
    work: `${work}, against node -e 0`,
    target,
    ...compare(21, timed, bareNode),
  });
  const context = () => timeSentinel(project, ['context']);

  hook('session-start');
  for (let run = 0; run < 10; run++) verify(project);
  hook('stop');
  const quiet = [
    row('context after passes', 3, saying(/T1/, context)),
    row(
      'stop hook',
      3.5,
      saying(/^(\{\})?\s*$/, () => hook('stop')),
    ),
  ];
  verify(project, 1);
  const lone = row('context with one failure', 3, saying(/adds/, context));
  timeSentinel(project, ['start', '--task', 'T2'], { code: 1 });
  // Only now are the task file and the plan read.
  return [...quiet, lone, row('context with two failures to rank', 3, saying(/NOTE: T2[^]*NOTE: T1/, context))];
}

function cold() {
  const project = greenProject();
  const fromCold = () => {
    timeSentinel(project, ['down']);
    return verify(project);
  };
  // The first run after a start is not yet warm.
  const warm = () => [verify(project), verify(project)][1];
  return [{ work: 'cold start, against a warm run', target: 3, ...compare(5, fromCold, warm) }];
}

function memory() {
  const project = greenProject();
  timeSentinel(project, ['down']);
  const megabytes = Array.from({ length: MEMORY_RUNS }, (_, run) => {
    verify(project, Number(run % 10 === 9));
    const { pid } = JSON.parse(readFileSync(path.join(sharedHome(), 'worker.json'), 'utf8'));
    return Number(time(['ps', '-o', 'rss=', '-p', String(pid)]).stdout) / 1024;
  });
  const fifth = MEMORY_RUNS / 5;
  const fifths = [0, 1, 2, 3, 4].map((at) => median(megabytes.slice(at * fifth, (at + 1) * fifth)));
  return [
    { work: `worker's peak MB in ${MEMORY_RUNS} runs`, target: 400, value: Math.max(...megabytes) },
    {
      work: 'its last 100 runs, against runs 101 to 200',
      target: LEVEL,
      value: fifths[4] / fifths[1],
      detail: `${fifths.map(Math.round).join(', ')} MB`,
    },
  ];
}

export const MEASURES = { start, release, proof, blame, verdicts, large, agents, cold, memory };
