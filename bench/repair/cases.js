// A case is a bug in its package, with its task, and with every second test that exposes it withheld.
import { createHash } from 'node:crypto';
import { cp, mkdir, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { execa } from 'execa';
import { readOutline } from '../../features/retrieval/read-outline.js';
import { runTests } from '../../features/gates/run-tests.js';
import { succeeded } from '../../platform/process/command-outcome.js';
import { testsNamed } from '../../features/repair/prompts/test-excerpts.js';
import { isTestPath } from '../../ecosystems/test-paths.js';
import { ensurePackage } from './packages.js';
import { remember } from './remember.js';
import { taskOf, withoutLines } from './task.js';

const TEST_TIMEOUT_MS = 300_000;
const IGNORED = '__pycache__/\n.pytest_cache/\nnode_modules/\ntarget/\n.aider*\n';

/** Resolves to `{ bug, published, task, passing, visible, withheld, failure }`. The test runs are cached. */
export async function ensureCase(bug) {
  if (bug.prepare) return bug.prepare(bug);
  const published = await ensurePackage(bug.packageName);
  const task = await taskOf(bug, published.source);
  const passing = await passingTests(published);
  const exposure = await cached(published, task.after, () =>
    inCopy(published, (root) => withhold({ bug, published, task, passing }, root)),
  );
  return { bug, published, task, passing, ...exposure };
}

export function passingTests(published) {
  return cached(published, 'published', () => inCopy(published, (root) => publishedTests(published, root)));
}

/** What `work` gives, once for each package and key. */
export function cached(published, key, work) {
  const hash = createHash('sha256')
    .update(JSON.stringify([published.test, key]))
    .digest('hex');
  return remember(path.join(published.folder, 'runs', `${hash.slice(0, 16)}.json`), work);
}

/** Calls `work` with a repository whose last commit is from before the task, and whose working tree has the bug. */
export function inCheckout({ published, task, visible }, work, extraFiles = {}) {
  return inCopy(published, async (cwd) => {
    const git = (...args) => execa('git', args, { cwd });
    await writeFiles(cwd, { ...visible, ...task.before, ...extraFiles, '.gitignore': IGNORED });
    await git('init', '--quiet');
    await git('config', 'user.name', 'Benchmark');
    await git('config', 'user.email', 'benchmark@example.com');
    await git('add', '--all');
    await git('commit', '--quiet', '--message', 'Before the task');
    for (const file of task.files) await cp(path.join(published.source, file), path.join(cwd, file));
    await writeFiles(cwd, task.after);
    return work(cwd);
  });
}

/** Puts the tests back as published, the withheld ones included. Whether all that passed then pass now. */
export async function isRepaired({ published, passing }, root) {
  for (const file of (await filesIn(published.source)).filter(isTestPath))
    await cp(path.join(published.source, file), path.join(root, file));
  const passed = passedIds((await runSuite(published, root)).report);
  return passing.every(({ id }) => passed.has(id));
}

export function runSuite({ test, env, folder }, root, focus) {
  const scratchDir = path.join(folder, 'scratch');
  return runTests({ command: test, cwd: root, root, env, scratchDir, focus, timeoutMs: TEST_TIMEOUT_MS });
}

/** Relative to `root`. */
export async function filesIn(root) {
  const entries = await readdir(root, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile());
  return files.map((entry) => path.relative(root, path.join(entry.parentPath, entry.name))).toSorted();
}

async function writeFiles(root, files) {
  for (const [file, text] of Object.entries(files)) {
    await (text === null ? rm(path.join(root, file)) : writeFile(path.join(root, file), text));
  }
}

async function publishedTests(published, root) {
  const { outcome, report } = await runSuite(published, root);
  if (!succeeded(outcome) || !report) throw new Error(`${published.pinned} fails as published:\n${outcome.output}`);
  return report.tests.filter(({ status }) => status === 'passed');
}

async function withhold({ bug, published, task, passing }, root) {
  console.error(`Preparing ${bug.id}`);
  await writeFiles(root, task.after);
  const passed = passedIds((await runSuite(published, root)).report);
  const lost = passing.filter(({ id }) => !passed.has(id));
  const exposing = await definitionsOf(lost, root);
  if (exposing.length < 2) throw new Error(`${bug.id} needs two tests that expose it, and has ${exposing.length}.`);
  const withheld = exposing.filter((_, at) => at % 2 === 1);
  const visible = {};
  for (const { file, text } of withheld) {
    const ranges = withheld.filter((test) => test.file === file).map(({ lines }) => lines);
    visible[file] = withoutLines(text, ranges);
  }
  await writeFiles(root, visible);
  const files = new Set(lost.map(({ file }) => file));
  const beside = passing.filter(({ file }) => files.has(file));
  const { outcome, report } = await runSuite(published, root, beside);
  if (succeeded(outcome)) throw new Error(`No visible test exposes ${bug.id}.`);
  const failure = { root, command: published.test, output: outcome.output, report };
  return { visible, withheld: withheld.map(({ name }) => name), failure };
}

/** Withholding tests could break the others, and then no tool could win. */
export function requireRepairable({ bug, published, task, visible }) {
  const check = async (root) => {
    await writeFiles(root, visible);
    const { outcome } = await runSuite(published, root);
    if (!succeeded(outcome)) throw new Error(`The visible tests of ${bug.id} fail without it:\n${outcome.output}`);
    return true;
  };
  return (
    Object.keys(visible).length === 0 || cached(published, ['repairable', task.after], () => inCopy(published, check))
  );
}

/** Where tests are written. Those that share a definition, as parameters or by inheritance, count once. */
async function definitionsOf(tests, root) {
  const found = new Map();
  const outlines = new Map();
  for (const { file, name } of tests.filter((test) => test.file)) {
    if (!outlines.has(file)) outlines.set(file, await readOutline(file, await readFile(path.join(root, file), 'utf8')));
    const outline = outlines.get(file);
    const [lines] = outline ? testsNamed(outline, name) : [];
    if (lines) found.set(`${file}:${lines[0]}`, { file, name, lines, text: outline.text });
  }
  const byPlace = [...found.values()].toSorted((a, b) => a.file.localeCompare(b.file) || a.lines[0] - b.lines[0]);
  // A test that holds other tests fails along with them.
  return byPlace.filter(({ file, lines }, at) => byPlace[at + 1]?.file !== file || byPlace[at + 1].lines[0] > lines[1]);
}

/** The copy is inside the package's folder, where Node finds its dependencies. */
async function inCopy({ folder, source }, work) {
  await mkdir(path.join(folder, 'work'), { recursive: true });
  const root = await mkdtemp(path.join(folder, 'work', 'copy-'));
  try {
    await cp(source, root, { recursive: true });
    return await work(root);
  } finally {
    await rm(root, { recursive: true, force: true, maxRetries: 3 });
  }
}

function passedIds(report) {
  return new Set(report?.tests.filter(({ status }) => status === 'passed').map(({ id }) => id));
}
