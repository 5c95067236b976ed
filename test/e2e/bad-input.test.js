import assert from 'node:assert/strict';
import path from 'node:path';
import { describe, it } from 'mocha';
import { expectExit, sentinel } from '../support/cli.js';
import { tempFolder } from '../support/folders.js';
import { createProject, projectAt } from '../support/project.js';
import { scriptedFixer } from '../support/scripted-fixer.js';
import { BROKEN, createShop, FIXED, NO_FIXERS, SHOP, START } from '../support/shop.js';

function assertOneMessage({ exitCode, stdout, stderr }, cause) {
  assert.equal(exitCode, 4);
  assert.equal(stdout, '');
  assert.match(stderr, cause);
  assert.equal(stderr.split('\n').length, 1, stderr);
}

describe('bad input', () => {
  it('names a folder that is no repository', async () => {
    assertOneMessage(await sentinel(tempFolder(), ['start']), /is not a git repository/);
  });

  for (const [what, config, args, cause] of [
    ['an unknown task, with near ones', {}, ['start', '--task', 'TASK-03'], /TASK-03\b.*TASK-003/],
    ['an invalid value', { tier1: { max_iterations: 'many' } }, START, /sentinel\.yml: tier1\.max_iterations: /],
    ['an invalid regular expression', { placeholders: { patterns: ['(a'] } }, START, /placeholders\.patterns\[0\]/],
    ['an unknown base', {}, [...START, '--base', 'nowhere'], /--base nowhere/],
    ['an unknown flag', {}, [...START, '--quickly'], /unknown option '--quickly'/],
    ['a signal to a task that never ran', {}, ['signal', 'TASK-003', 'approve'], /no run of TASK-003/],
  ]) {
    it(`names ${what}, and changes nothing`, async () => {
      const shop = createShop(FIXED, config);
      assertOneMessage(await shop.sentinel(args), cause);
      assert.equal(shop.git('status', '--porcelain', '--ignored'), '?? src/');
    });
  }

  it('still prints one JSON value', async () => {
    const { result, reason } = await createShop(FIXED).expect(4, ['start', '--task', 'T999']);
    assert.equal(result, 'ERROR');
    assert.match(reason, /T999/);
  });

  for (const [what, test, cause] of [
    ['no test command', undefined, /no test command was found/],
    ['a command that does nothing', 'echo ok && true', /runs no tests/],
    ['a runner that finds no tests', 'node --test', /found no tests/],
  ]) {
    it(`cannot verify with ${what}, and writes the manifest`, async () => {
      const project = createProject({ config: { gates: { test } }, uncommitted: { 'cart.js': FIXED } });
      assert.match((await project.expect(4, ['start'])).reason, cause);
      assert.equal(project.manifest('WORKTREE').final_result, 'ERROR');
    });
  }

  it('warns of an unknown key, and passes aloud with the test gate off', async () => {
    const shop = createShop(FIXED, { gates: { test: false }, tier1: { max_iteration: 2 } });
    const { exitCode, stdout, stderr } = await shop.sentinel(START);
    assert.equal(exitCode, 0);
    assert.match(stderr, /unknown key tier1\.max_iteration/);
    assert.match(stdout, /No tests were run/);
  });
});

describe('awkward checkouts', () => {
  it('repairs with no first commit, among odd names and binary files, from a subfolder', async () => {
    const fixer = scriptedFixer({
      write: { 'src/cart.js': FIXED, 'src/données à "part".js': 'export const rate = 2;\n' },
    });
    const uncommitted = { ...SHOP, 'src/cart.js': BROKEN, 'logo é.png': Buffer.from([137, 0, 1, 2]) };
    const project = createProject({ config: fixer.config(), uncommitted });
    const manifest = await expectExit(0, path.join(project.root, 'src'), START);
    assert.equal(manifest.base.source, 'empty');
    assert.deepEqual(
      manifest.files_changed.map(({ file }) => file),
      ['src/cart.js', 'src/données à "part".js'],
    );
    assert.deepEqual(manifest.placeholder_scan.skipped, [{ file: 'logo é.png', reason: 'binary' }]);
    project.git('apply', '--reverse', '.claude/sentinel/TASK-003/diff.patch');
    assert.equal(project.read('src/cart.js'), BROKEN);
  });

  it('sees work that was committed in a linked worktree before the box was ticked', async () => {
    const main = createProject({
      config: NO_FIXERS,
      committed: { ...SHOP, 'tasks.md': SHOP['tasks.md'].replace('[x]', '[ ]') },
    });
    const linked = projectAt(path.join(tempFolder(), 'linked tree'));
    main.git('worktree', 'add', '--quiet', '-b', 'feature', linked.root);
    linked.commit({ 'src/cart.js': `// FIXME: rounding\n${FIXED}` });
    linked.commit({ 'README.md': 'A shop.\n' });
    linked.write({ 'tasks.md': SHOP['tasks.md'] });
    assert.equal((await linked.expect(3, START)).base.source, 'merge_base');
    assert.ok(!main.has('.claude'));
  });

  it('verifies a package in a subfolder, whose task file names files from there', async () => {
    const files = Object.entries({ ...SHOP, 'src/cart.js': BROKEN }).map(([file, text]) => [`web/${file}`, text]);
    const fixer = scriptedFixer({ write: { 'web/src/cart.js': FIXED } });
    const project = createProject({ config: fixer.config(), committed: {}, uncommitted: Object.fromEntries(files) });
    const manifest = await expectExit(0, path.join(project.root, 'web'), START);
    assert.deepEqual(manifest.tests_fixed, ['adds the prices']);
    assert.deepEqual(manifest.findings, []);
  });
});
