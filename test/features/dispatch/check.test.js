import assert from 'node:assert/strict';
import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { describe, it } from 'mocha';
import { bringAlong, readWorktreeInclude, resetWorktree } from '../../../features/checkout/index.js';
import { findShortfall } from '../../../features/dispatch/check/compare.js';
import { findLack } from '../../../features/dispatch/check/find-lack.js';
import { openRepository } from '../../../platform/git/repository.js';
import { tempFolder } from '../../support/folders.js';
import { createProject } from '../../support/project.js';

/** `tests` maps each name to whether it passed. */
function ran(tests, errors = []) {
  const cases = Object.entries(tests).map(([name, isOk]) => ({ id: name, name, status: isOk ? 'passed' : 'failed' }));
  const code = errors.length > 0 || Object.values(tests).includes(false) ? 1 : 0;
  return { ...exited(code), report: { tests: cases, errors: errors.map((name) => ({ name })) } };
}
const exited = (code) => ({ outcome: { ending: { kind: 'exited', code } }, result: {} });

describe('a fresh worktree', () => {
  const CASES = [
    ['a test is red only there', ran({ a: false, old: false }), ran({ a: true, old: false }), ['a']],
    ['a test file loads only in the checkout', ran({ old: false }, ['db']), ran({ a: true, old: false }), ['db']],
    ['a gate with no report is red only there', exited(2), exited(0), []],
    ['the same tests are red in the checkout', ran({ a: true, old: false }), ran({ a: true, old: false }), undefined],
    ['the gate is red in the checkout too', exited(1), exited(1), undefined],
    ['the user has deleted the red test', ran({ a: true, old: false }), ran({ a: true }), undefined],
  ];
  for (const [what, worktree, checkout, names] of CASES) {
    it(`${names ? 'falls short' : 'will do'} when ${what}`, () => {
      assert.deepEqual(findShortfall(worktree, checkout)?.names, names);
    });
  }

  async function layOut(files) {
    const project = createProject({ committed: { '.gitignore': '*.local\n' } });
    project.write({
      ...Object.fromEntries(['a', 'b', 'c', 'd', 'e'].map((name) => [`${name}.local`, name])),
      ...files,
    });
    const origin = await openRepository(project.root, process.env);
    const worktree = await resetWorktree(origin, path.join(tempFolder(), 'worktree'), 'HEAD');
    return { origin, worktree, list: () => readdirSync(worktree.root).filter((name) => /local|draft/.test(name)) };
  }

  it('is found to lack just the files that it needs, and keeps none of them', async () => {
    const { origin, worktree, list } = await layOut({});
    const has = (name) => existsSync(path.join(worktree.root, name));
    const { needed } = await findLack(origin, worktree, async () => has('b.local') && has('e.local'));
    assert.deepEqual([needed, list()], [['b.local', 'e.local'], []]);
    assert.deepEqual((await findLack(origin, worktree, async () => false)).needed, []);
  });

  it('gets the ignored files that .worktreeinclude names, however that was saved', async () => {
    const include = '\uFEFF[a-c].local\r\n# e.local\r\n\r\n!b.local\r\ndraft.txt\r\n';
    const { origin, worktree, list } = await layOut({ '.worktreeinclude': include, 'draft.txt': 'not ignored' });
    await bringAlong(origin, worktree, { patterns: await readWorktreeInclude(origin), dependencies: false });
    assert.deepEqual(list(), ['a.local', 'c.local']);
  });
});
