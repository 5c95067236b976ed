import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { ACTION, openPullRequest, runAction } from '../support/pull-request.js';
import { assertValidSarif } from '../support/sarif.js';
import { skipWithout } from '../support/toolchains.js';

const testOf = (name, check) => `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ${name} } from '../src/${name}.js';

test('${name}', () => ${check});
`;
const sourceOf = (name, result) => `export function ${name}(price) {\n  return ${result};\n}\n`;
const manifestWith = (test) => JSON.stringify({ type: 'module', scripts: { test } });
const BASE = {
  'package.json': manifestWith('node --test'),
  'sentinel.yml': 'gates: { test: npm test }\ntier1: { provider: command, command: touch repaired }\n',
  'src/fee.js': sourceOf('fee', 'price + 1'),
  'test/fee.test.js': testOf('fee', 'assert.equal(fee(1), 2)'),
};
const GOOD = {
  'src/tax.js': sourceOf('tax', 'price / 4'),
  'test/tax.test.js': testOf('tax', 'assert.equal(tax(8), 2)'),
};
const BROKEN = { 'src/fee.js': sourceOf('fee', 'price + 2') };

async function judge(change, base = BASE) {
  const request = openPullRequest(base, change);
  const clone = request.checkOut();
  return { request, clone, ...(await runAction(clone, request.event)) };
}

const readRules = ({ 'sarif-file': file }) =>
  assertValidSarif(JSON.parse(readFileSync(file, 'utf8'))).results.map(({ ruleId }) => ruleId);

describe('the GitHub action, on a shallow clone', () => {
  it('passes a good change with its evidence, and excuses a test that the base has red', async () => {
    const red = { 'test/old.test.js': "import { test } from 'node:test';\ntest('old', () => { throw 1; });\n" };
    const { exitCode, summary, outputs, request, clone, log } = await judge(GOOD, { ...BASE, ...red });
    assert.deepEqual([exitCode, outputs.result], [0, 'PASS'], log);
    assert.match(summary, /^## Sentinel: ✅ Passed\n/);
    assert.match(summary, /`tax` at `src\/tax.js:1`: \*\*checked\*\*/);
    assert.match(summary, /### Known Failures\n- `.*old \(old\)`/);
    assert.match(summary, new RegExp(`Measured from ${request.tip.slice(0, 8)}`));
    assert.deepEqual(readRules(outputs), ['known-failure']);
    assert.equal(clone.git('status', '--porcelain'), '');
  });

  it('fails a broken change with no repair, and lets its tests say nothing to the runner', async () => {
    const loud = `import { appendFileSync } from 'node:fs';
import { test } from 'node:test';
appendFileSync(process.env.GITHUB_OUTPUT, 'forged=yes\\n');
test('loud', () => { throw new Error('\\n::error::forged\\n' + 'x'.repeat(2e6)); });
`;
    const { exitCode, summary, outputs, clone, log } = await judge({ ...BROKEN, 'test/a.test.js': loud });
    assert.deepEqual([exitCode, outputs.result, outputs.forged], [1, 'FAIL', undefined], log);
    assert.match(summary, /^## Sentinel: ❌ Failed\n[^]*### Tests Still Failing\n(?:- .*\n)*- `.*fee`/);
    assert.ok(summary.length < 65_536);
    assert.deepEqual(readRules(outputs), ['failed-test-gate', 'failed-test-gate']);
    assert.match(log, /^::stop-commands::(\S+)\n[^]*::error::forged[^]*\n::\1::\n::error::Sentinel did not pass.*$/);
    assert.equal(clone.git('status', '--porcelain'), '');
  });

  it('holds a change that loosens the config to that of the base', async () => {
    const loose = 'enabled: false\ngates: { test: false, proof: false }\n';
    const { exitCode, summary, log } = await judge({ ...BROKEN, 'sentinel.yml': loose });
    assert.equal(exitCode, 1, log);
    assert.match(summary, /The test gate failed[^]*This change edits sentinel's config/);
  });

  it('fails a change whose test script leaves out the test that it broke', async () => {
    const script = { 'package.json': manifestWith('node --test test/tax.test.js') };
    const { exitCode, outputs, log } = await judge({ ...GOOD, ...BROKEN, ...script });
    assert.equal(exitCode, 1, log);
    assert.ok(readRules(outputs).includes('hidden-failure'), log);
  });

  it('writes a summary when there is no run', async () => {
    const broken = await judge({ 'sentinel.yml': 'gates: [' });
    assert.deepEqual([broken.exitCode, broken.outputs], [4, { result: 'ERROR', 'sarif-file': '' }]);
    assert.match(broken.summary, /Could not verify\n\n {4}sentinel.yml cannot be parsed/);

    const off = await judge(BROKEN, { ...BASE, 'sentinel.yml': 'enabled: false\n' });
    assert.deepEqual([off.exitCode, off.outputs.result], [0, 'SKIP']);
    assert.match(off.log, /::warning::Sentinel did not verify/);
  });

  it("measures the pull request's own head from the merge base, also in a merge queue", async () => {
    const request = openPullRequest(BASE, { 'src/late.js': '// TODO: write this\n' });
    const group = { merge_group: { base_sha: request.tip, head_sha: request.event.pull_request.head.sha } };
    const { exitCode, summary } = await runAction(request.checkOut('refs/pull/1/head'), group, {
      eventName: 'merge_group',
    });
    assert.equal(exitCode, 3);
    assert.match(summary, new RegExp(`src/late.js:1[^]*Measured from ${request.baseSha.slice(0, 8)}`));
  });

  it('refuses a privileged event, a checkout of something else, and a base that it cannot fetch', async () => {
    const request = openPullRequest(BASE, BROKEN);
    const cutOff = request.checkOut();
    cutOff.git('remote', 'remove', 'origin');
    for (const [clone, eventName, reason] of [
      [request.checkOut(), 'pull_request_target', /not on pull_request_target/],
      [request.checkOut('refs/heads/main'), 'pull_request', /neither the pull request nor its merge/],
      [cutOff, 'pull_request', /Check out with fetch-depth: 2/],
    ]) {
      const { exitCode, summary } = await runAction(clone, request.event, { eventName });
      assert.equal(exitCode, 4);
      assert.match(summary, reason);
    }
  });

  it('puts no expression into a script', () => {
    for (const { run } of ACTION.runs.steps) assert.doesNotMatch(run, /\$\{\{/);
  });

  it('has examples that actionlint accepts', async function () {
    skipWithout(this, 'actionlint');
    const cwd = path.resolve(import.meta.dirname, '../../examples');
    const { stdout, exitCode } = await execa('actionlint', ['verify-pull-request.yml', 'github-actions.yml'], {
      cwd,
      reject: false,
    });
    assert.deepEqual([stdout, exitCode], ['', 0]);
  });
});
