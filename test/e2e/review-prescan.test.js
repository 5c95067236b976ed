// The cases that backlog-agents' prescan gets wrong, and what a review does with gates.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import { moduleWithTest } from '../support/agents.js';
import { tempFolder } from '../support/folders.js';
import { LEDGER, places, reviewedClone, reviewedProject, secret } from '../support/reviews.js';

const MARKER = '# TODO: page the results\n';
const body = (lines) => Array.from({ length: lines }, (_, at) => `  step(${at});\n`).join('');
const gateOf = ({ gates }, name) => gates.find((gate) => gate.name === name);

describe('sentinel review reads commits', () => {
  it('reads a first commit, and exits 0 on findings unless --fail-on is met', async () => {
    const project = reviewedProject({ 'app.py': MARKER });
    const report = await project.review(['--fail-on', 'medium']);
    assert.deepEqual([places(report), report.final_result], [['app.py:1'], 'REVIEWED']);
    const again = await project.review(['--fail-on', 'low'], { code: 1 });
    assert.deepEqual([again.tickets, again.duplicates[0].duplicate_of], [[], 'TASK-001']);
  });

  it('reads all of a depth-1 clone, and says that it is shallow', async () => {
    const origin = reviewedProject({ 'old.py': MARKER });
    origin.commit({ 'new.py': MARKER });
    const root = tempFolder();
    execFileSync('git', ['clone', '--quiet', '--depth=1', `file://${origin.root}`, root]);
    const clone = reviewedClone(root);
    const report = await clone.review();
    assert.deepEqual(places(report), ['new.py:1', 'old.py:1']);
    assert.match(report.warnings.join('\n'), /shallow clone lacks the parent/);
    assert.match((await clone.review(['HEAD~1..HEAD'], { code: 4 })).reason, /shallow: `git fetch --unshallow`/);
  });

  it('reads a merge against its first parent, and each line once when the range holds its side', async () => {
    const project = reviewedProject();
    const base = project.git('rev-parse', 'HEAD');
    project.git('switch', '--quiet', '--create', 'side');
    const side = project.commit({ 'side.py': MARKER });
    project.git('switch', '--quiet', 'main');
    project.commit({ 'main.py': MARKER });
    project.git('merge', '--quiet', '--no-edit', 'side');
    assert.deepEqual(places(await project.review()), ['side.py:1']);
    const range = await project.review([`${base}..HEAD`]);
    assert.deepEqual(places(range), ['main.py:1', 'side.py:1']);
    assert.equal(range.findings.find(({ file }) => file === 'side.py').commit, side);
  });

  it('reads names with spaces and accents, and neither deleted files, binary files nor old lines', async () => {
    const project = reviewedProject({ 'gone.py': '# FIXME: slow\n', 'old.py': MARKER });
    rmSync(path.join(project.root, 'gone.py'));
    project.commit({
      'my notes.py': MARKER,
      'café.py': MARKER,
      'logo.py': Buffer.from(`\0\x01${MARKER}password = "${secret(1)}"\n`),
      'old.py': `${MARKER}LIMIT = 3\n`,
    });
    assert.deepEqual(places(await project.review()), ['café.py:1', 'my notes.py:1']);
  });

  it('finds a secret before HEAD, though a later commit or an uncommitted edit removes it', async () => {
    const project = reviewedProject();
    project.commit({ 'early.py': `token = "${secret(1)}"\n` });
    project.commit({ 'early.py': 'token = None\n', 'late.py': `token = "${secret(2)}"\n` });
    project.write({ 'late.py': 'token = None\n' });
    const report = await project.review(['HEAD~2..HEAD']);
    assert.deepEqual(places(report), ['early.py:1', 'late.py:1']);
    assert.deepEqual(project.tickets(), ['SEC-001.md', 'SEC-002.md']);
    assert.equal(project.read('late.py'), 'token = None\n');
  });

  it('finds a secret in any file and spelling, and writes its value nowhere', async () => {
    const values = Array.from({ length: 9 }, (_, at) => secret(at));
    const project = reviewedProject({
      '.env': `API_TOKEN=${values[0]}\n`,
      'latest.py': `password = "${values[1]}"\n`,
      'inspector.py': `password = "${values[2]}"\n`,
      'keys.ts': [
        `const api_key = '${values[3]}';`,
        `const apiKey = '${values[4]}';`,
        `const one = { password: '${values[5]}' };`,
        `const two = { "clientSecret": "${values[6]}" };`,
        `const token: string = '${values[7]}';`,
        `export const SECRET_KEY = '${values[8]}';\n`,
      ].join('\n'),
    });
    const { stdout, stderr } = await project.sentinel(['review', '--json']);
    const inKeys = [1, 2, 3, 4, 5, 6].map((line) => `keys.ts:${line}`);
    assert.deepEqual(places(JSON.parse(stdout)), ['.env:1', 'inspector.py:1', ...inKeys, 'latest.py:1']);
    assert.equal(project.tickets().length, 9);
    const written = globSync(['{backlog,.backlog-ops,.claude,.git/sentinel}/**'], { cwd: project.root, dot: true });
    const everything = [stdout, stderr, ...written.map(project.read)].join('\n');
    assert.deepEqual(
      values.filter((value) => everything.includes(value)),
      [],
    );
  });

  it('measures every form of function on the syntax tree', async () => {
    const constants = Array.from({ length: 100 }, (_, at) => `export const LIMIT_${at} = ${at};\n`).join('');
    const project = reviewedProject({
      'plain.ts': `function run() {\n${body(90)}}\n`,
      'exported.ts': `export function run() {\n${body(90)}}\n`,
      'async.ts': `async function run() {\n${body(90)}}\n`,
      'arrow.ts': `export const run = async () => {\n${body(90)}};\n`,
      'method.ts': `class Job {\n  run() {\n${body(90)}  }\n}\n`,
      'short.ts': `function run() {\n  return 1; }\n${constants}`,
    });
    const found = places(await project.review(), 'long-function');
    assert.deepEqual(found, ['arrow.ts:1', 'async.ts:1', 'exported.ts:1', 'method.ts:2', 'plain.ts:1']);
  });

  it('refuses a malformed config, range or ledger by name, and changes nothing', async () => {
    const project = reviewedProject({ 'app.py': MARKER });
    const refusal = async (args) => (await project.review(args, { code: 4 })).reason;
    assert.match(await refusal(['nowhere..HEAD']), /"nowhere\.\.HEAD" is not a commit or a range/);
    project.write({ [LEDGER]: '{ "patterns": [' });
    assert.match(await refusal(), /sentinel-patterns\.json/);
    assert.equal(project.read(LEDGER), '{ "patterns": [');
    project.write({ 'backlog.config.json': '{ "version": ' });
    assert.match(await refusal(), /backlog\.config\.json/);
    assert.deepEqual(project.tickets(), []);
  });
});

describe('sentinel review runs the gates', () => {
  it('on the commit and not the working tree, with a finding for each failure and each changed line', async () => {
    const lint = `printf 'src/old.js:1:1: E1 stale complaint\\nsrc/b.js:1:14: E2 fresh complaint\\n'; exit 1`;
    const project = reviewedProject(
      { 'package.json': '{ "type": "module" }', 'src/old.js': 'export {};\n' },
      { gates: { test: 'node --test', lint } },
    );
    project.commit({ ...moduleWithTest('a', 2, 1), ...moduleWithTest('b', 2, 1), ...moduleWithTest('c', 1) });
    project.write(moduleWithTest('a', 1));
    const report = await project.review();
    assert.deepEqual(places(report, 'test-failure'), ['test/a.test.js:5', 'test/b.test.js:5']);
    assert.deepEqual(places(report, 'lint'), ['src/b.js:1']);
    assert.match(gateOf(report, 'lint').reason, /1 complaint on lines that these commits did not change/);
    assert.equal(project.git('status', '--short'), ' M src/a.js');
    assert.equal(project.git('worktree', 'list').split('\n').length, 1);
  });

  it('and keeps a failure at the end of long output that is not UTF-8', async () => {
    const test = `seq 1 50000; printf '\\377\\376 the total is wrong\\n'; exit 1`;
    const { findings } = await reviewedProject(undefined, { gates: { test } }).review();
    assert.equal(findings.length, 1);
    assert.match(JSON.stringify(findings[0]), /the total is wrong/);
  });

  it('and says so when they cannot run, without blaming the commit', async () => {
    const gates = { test: 'node -e "require(\'left-out\')"', lint: 'no-such-linter .' };
    const project = reviewedProject(undefined, { gates });
    project.commit({ 'app.js': 'export {};\n' });
    const report = await project.review();
    assert.deepEqual([report.findings, report.complete], [[], false]);
    assert.equal(gateOf(report, 'lint').status, 'could_not_run');
    assert.match(gateOf(report, 'test').reason, /a dependency is missing.*left-out/);
  });
});
