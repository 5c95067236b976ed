import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { agentOutcomes, createTeam, moduleWithTest, resultsOf } from '../support/agents.js';
import { createProject } from '../support/project.js';

const TAX = { 'src/tax.js': 'export function tax(price) {\n  return price * 0.25;\n}\n' };
const testOfTax = (line) => ({
  'test/tax.test.js': `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { tax } from '../src/tax.js';

test('tax', () => ${line});
`,
});
const TESTED = testOfTax('assert.equal(tax(8), 2)');
const ADD_TAX = 'T001 Add `tax` in src/tax.js';

function createShop(tasks = [ADD_TAX], config = {}) {
  const project = createProject({
    config: { gates: { test: 'node --test' }, ...config },
    committed: {
      'package.json': '{ "type": "module" }\n',
      'tasks.md': tasks.map((task) => `- [ ] ${task}\n`).join(''),
      ...moduleWithTest('base', 1),
    },
  });
  const tick = (id) => project.write({ 'tasks.md': project.read('tasks.md').replace(`[ ] ${id}`, `[x] ${id}`) });
  return { ...project, tick, start: (code, id, ...flags) => project.expect(code, ['start', '--task', id, ...flags]) };
}

describe('the proof gate', () => {
  it('stops a test that checks nothing without asking a fixer, and shows its evidence once mended', async () => {
    const shop = createShop([ADD_TAX], { tier1: { provider: 'command', command: 'touch fixed' } });
    shop.write({ ...TAX, ...testOfTax('assert.ok(tax(8))') });
    shop.tick('T001');
    const failed = await shop.start(1, 'T001');
    assert.deepEqual(
      failed.findings.map(({ category, rule, message }) => [category, rule, message]),
      [
        [
          'proof',
          'unchecked',
          '`tax` (src/tax.js:1) is run by 1 test, which still passes when it always returns 113. Assert on its result.',
        ],
      ],
    );
    assert.deepEqual(failed.attempts, []);
    for (const args of [['start', '--task', 'T001'], ['report']]) {
      const { all } = await shop.sentinel(args, { all: true });
      assert.equal(all.match(/Assert on its result/g).length, 1, all);
    }

    shop.write(TESTED);
    const { proof, reason } = await shop.start(0, 'T001');
    assert.deepEqual(proof.functions, [
      { file: 'src/tax.js', symbol: 'tax', line: 1, state: 'checked', tests: ['test/tax.test.js > tax'] },
    ]);
    assert.deepEqual(proof.claims, [{ text: 'add `tax` in src/tax.js', met: true, task: 'T001' }]);
    assert.match(reason, /Proof: 1 of 1 changed function checked, 1 of 1 claim met\.$/);
    assert.match(
      (await shop.sentinel(['status'])).stdout,
      /Δ2 files \/ Δ8 lines in the task\n {2}Proof: 1 of 1 changed function checked/,
    );
    assert.equal(shop.read('src/tax.js'), TAX['src/tax.js']);
  });

  it('fails a tick with no work behind it, and skips one that claims nothing', async () => {
    const shop = createShop(['T001 Tidy src/base.js', 'T002 Think it over']);
    shop.tick('T001');
    assert.match((await shop.start(1, 'T001')).reason, /T001 says to edit src\/base.js, but it is untouched/);
    shop.tick('T002');
    assert.equal((await shop.start(0, 'T002')).final_result, 'SKIPPED');
  });

  it('defers a task to the pending one that is to write its tests, and proves it there', async () => {
    const shop = createShop([ADD_TAX, 'T002 Write tests for `tax` in test/tax.test.js']);
    shop.write(TAX);
    shop.tick('T001');
    const deferred = await shop.start(0, 'T001', '--checkpoint');
    assert.deepEqual([deferred.final_result, deferred.checkpoint], ['DEFERRED', null]);
    shop.commit(testOfTax('tax(8)'));
    shop.tick('T002');
    await shop.start(1, 'T002');
    shop.write(TESTED);
    await shop.start(0, 'T002');
    assert.equal(shop.manifest('T001').final_result, 'PASSED');
  });

  it("holds a change to the base's config, unless a person trusts the new one", async () => {
    const shop = createShop();
    shop.write(TAX);
    shop.configure({ gates: { test: 'node --test', proof: false } });
    await shop.start(1, 'T001');
    const refused = await shop.expect(4, ['start', '--trust-config'], {
      env: { SENTINEL_CHECKOUT: `${shop.root}/src` },
    });
    assert.match(refused.reason, /for a person to run/);
    assert.equal((await shop.start(0, 'T001', '--trust-config')).proof, null);
  });

  it('sends a dispatched agent back for untested code, and lands its second try', async () => {
    const team = createTeam({ [ADD_TAX]: [{ write: TAX }, { write: TESTED }] });
    const report = await team.expect(0, ['run', '--all']);
    assert.deepEqual(agentOutcomes(report, 'T001'), ['failed', 'passed']);
    assert.match(team.calls('T001')[1].prompt, /`tax` \(src\/tax.js:1\) is run by no test\. Add one/);
  });

  it('lands dispatched work that waits for its tests as deferred, and holds their writer to it', async () => {
    const team = createTeam({
      [ADD_TAX]: [{ write: TAX }],
      'T002 Write the tests of T001 in test/tax.test.js (depends on T001)': [
        { write: testOfTax('tax(8)') },
        { write: TESTED },
      ],
    });
    const report = await team.expect(0, ['run', '--all']);
    assert.deepEqual(resultsOf(report), { T001: 'DEFERRED', T002: 'PASSED' });
    assert.deepEqual(agentOutcomes(report, 'T002'), ['failed', 'passed']);
    assert.deepEqual(team.ticked(), ['T001', 'T002']);
  });

  it('blocks a hooked agent for a bare tick and for untested code, and then tells the user its evidence', async () => {
    const shop = createShop();
    const hook = async (event) => {
      const { stdout } = await shop.sentinel(['hook', event], {
        input: JSON.stringify({ session_id: 's', cwd: shop.root }),
      });
      return JSON.parse(stdout || '{}');
    };
    await hook('session-start');
    shop.tick('T001');
    assert.match((await hook('stop')).reason, /T001 says to add `tax` in src\/tax.js/);
    shop.write(TAX);
    assert.match((await hook('stop')).reason, /is run by no test/);
    shop.write(TESTED);
    assert.deepEqual(await hook('stop'), {
      systemMessage: 'Sentinel: Gates passed: test. Proof: 1 of 1 changed function checked, 1 of 1 claim met.',
    });
  });
});
