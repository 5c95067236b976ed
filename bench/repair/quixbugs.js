// The Python programs of QuixBugs (Lin, Koppel, Chen and Solar-Lezama, 2017; MIT), each with a one-line bug.
import { createHash } from 'node:crypto';
import { cp, mkdir, readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { execa } from 'execa';
import { cached, inCheckout, passingTests, runSuite } from './cases.js';
import { CACHE, ensureInstalled } from './packages.js';

const HELD_OUT = 24;
/** Some of the bugs loop for ever. Short output keeps a slow model's prompts short, for every tool alike. */
const TEST = 'python3 -m pytest -q --tb=short -rN --timeout=2';
const OVERRIDES = {
  // On a busy machine even the correct program needs more than 2 seconds.
  levenshtein: ' --timeout=20',
  // Its endless recursion prints four times what the model's context holds.
  mergesort: ' --tb=line',
};
const SHARED = ['conftest.py', 'python_testcases/load_testdata.py', 'python_testcases/node.py'];

/** The split follows from the names alone, so nobody chose it. */
export async function listQuixBugs(clone) {
  const tests = await readdir(path.join(clone, 'python_testcases'));
  const hash = (name) => createHash('sha256').update(name).digest('hex');
  const names = tests.flatMap((file) => /^test_(\w+)\.py$/.exec(file)?.[1] ?? []);
  return names
    .toSorted((a, b) => hash(a).localeCompare(hash(b)))
    .map((name, at) => ({
      id: `quixbugs/${name}`,
      packageName: 'quixbugs',
      split: at < HELD_OUT ? 'held-out' : 'tuning',
      prepare: (bug) => prepareCase(bug, name, clone),
    }));
}

/** A project of one program and its tests, none of which is withheld. The task wrote the program. */
async function prepareCase(bug, name, clone) {
  const { env } = await ensureInstalled('quixbugs', async (cwd) => {
    await execa({ cwd })`python3 -m venv venv`;
    await execa({ cwd })`venv/bin/pip install pytest==8.3.4 pytest-timeout==2.3.1`;
  });
  const folder = path.join(CACHE, 'quixbugs', name);
  const source = path.join(folder, 'source');
  const file = `python_programs/${name}.py`;
  const data = (await readdir(path.join(clone, 'json_testcases'))).filter((each) => each === `${name}.json`);
  await mkdir(source, { recursive: true });
  for (const each of [...SHARED, `python_testcases/test_${name}.py`, ...data.map((json) => `json_testcases/${json}`)])
    await cp(path.join(clone, each), path.join(source, each));
  await cp(path.join(clone, `correct_${file}`), path.join(source, file));
  // Under CI, pytest prints each difference in full, which would cost a tool that passes the output on.
  const published = {
    pinned: bug.id,
    test: TEST + (OVERRIDES[name] ?? ''),
    folder,
    source,
    env: { ...env, CI: undefined },
  };
  const task = {
    id: 'T001',
    text: `Implement \`${file}\``,
    files: [file],
    before: { [file]: null },
    after: { [file]: await readFile(path.join(clone, file), 'utf8') },
  };
  const fail = async (root) => {
    const { outcome, report } = await runSuite(published, root);
    return { root, command: published.test, output: outcome.output, report };
  };
  const repairCase = { bug, published, task, visible: {}, passing: await passingTests(published) };
  return { ...repairCase, failure: await cached(published, task.after, () => inCheckout(repairCase, fail)) };
}
