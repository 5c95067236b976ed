import assert from 'node:assert/strict';
import { createTeam, moduleWithTest } from '../support/agents.js';
import { scriptedFixer } from '../support/scripted-fixer.js';
import { BROKEN, createShop, FIXED, START } from '../support/shop.js';

const testThat = (name, condition) =>
  `import assert from 'node:assert';\nimport fs from 'node:fs';\nimport test from 'node:test';\ntest('${name}', () => assert.ok(${condition}, 'not yet'));\n`;
const OLD = { 'test/old.test.js': testThat('ships abroad', 'false') };

describe('a project with a test that has long been red', () => {
  it("has a fixer mend the task's failure alone, and passes with the old one named", async () => {
    const fixer = scriptedFixer({ write: { 'src/cart.js': FIXED } });
    const shop = createShop(BROKEN, fixer.config(), OLD);
    const manifest = await shop.expect(0, START);
    assert.deepEqual([manifest.tests_fixed, manifest.known_failures], [['adds the prices'], ['ships abroad']]);
    assert.equal(fixer.calls().length, 1);
  });

  it('has its work checkpointed without a new .env, beside an old lint error too', async () => {
    const gates = { test: 'node --test', lint: "! grep -Hn '^var' src/*.js" };
    const shop = createShop(FIXED, { gates }, { ...OLD, 'src/legacy.js': 'var old;\n' });
    shop.write({ '.env': 'MAIL_PASSWORD=k3Jd8sPq2LmZx9Vb\n' });
    assert.equal((await shop.expect(0, [...START, '--checkpoint'])).checkpoint.commit, shop.git('rev-parse', 'HEAD'));
  });

  it('records no uncommitted bug in a baseline', async () => {
    const shop = createShop(BROKEN, undefined, { ...OLD, 'src/cart.js': FIXED });
    assert.deepEqual((await shop.expect(0, ['baseline'])).known_failures, ['ships abroad']);
    const { exitCode, stdout } = await shop.sentinel(START);
    assert.equal(exitCode, 1);
    assert.match(stdout, /adds the prices:\n.*Expected values to be strictly equal/);
  });

  it("lands an agent's work, but not when a test is red only in its worktree", async () => {
    const tasks = { 'T1 Add src/one.js': [{ write: moduleWithTest('one', 1) }] };
    await createTeam(tasks, { committed: OLD }).expect(0, ['run', '--all']);

    const committed = {
      '.gitignore': 'local.txt\n',
      'test/local.test.js': testThat('reads', "fs.existsSync('local.txt')"),
    };
    const team = createTeam(tasks, {
      committed,
      config: { agents: { default: { max_retries: 0 } }, worktrees: { check: false } },
    });
    team.write({ 'local.txt': 'mine\n' });
    await team.expect(5, ['run', '--all']);
    assert.deepEqual(team.ticked(), []);
    await team.sentinel(['signal', 'T1', 'halt']);
  });
});
