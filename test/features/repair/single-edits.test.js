import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { listSingleEdits, undoesChange } from '../../../features/repair/single-edits/list-edits.js';
import { findOnlyPassing, keepPace, listCandidates } from '../../../features/repair/single-edits/search.js';

describe('single edits', () => {
  const BODY = 'a < b && g(a, b) == xs[i] - 1';
  const sources = {
    'a.py': `def f():\n    return ${BODY.replace('&&', 'and')}  # a < b`,
    'a.ts': `function f(): Map<A, B> {\n  return ${BODY}; }`,
    'a.go': `package a\nfunc f() bool { return ${BODY} }`,
    'a.rs': `fn f() -> Vec<u8> {\n  ${BODY} }`,
    'A.java': `class A { boolean f() {\n  return ${BODY}; } }`,
    'a.rb': `def f\n  ${BODY}\nend`,
    'a.c': `int f() {\n  return ${BODY}; }`,
  };
  for (const [path, text] of Object.entries(sources)) {
    it(`changes an operator, a bound or the order of arguments in ${path}`, async () => {
      const edits = await listSingleEdits(path, text, [1, 3]);
      const told = edits.map(({ start, end, text: now }) => `${text.slice(start, end)} to ${now}`);
      for (const expected of ['< to <=', 'a, b to b, a', 'xs[i] - 1 to xs[i]', 'i to i + 1'])
        assert.ok(told.includes(expected), `${expected} is not in ${told.join('; ')}`);
      assert.equal(told.filter((each) => each === '< to <=').length, 1);
    });
  }

  it('drops an added 1 in one way only, since two edits that both pass are both refused', async () => {
    for (const sum of ['n + 1', '1 + n']) {
      const edits = await listSingleEdits('a.py', `def f(n):\n    return ${sum}\n`, [1, 2]);
      assert.deepEqual(
        edits.map(({ text }) => text),
        ['-', 'n'],
      );
    }
  });

  it('lets a quick run shorten the time limit, but not below what the red suite took', () => {
    const limit = (...seconds) => keepPace({ timeoutSeconds: 30 }, ...seconds).timeoutSeconds;
    assert.deepEqual([limit(1, 1), limit(0.1, 6), limit(20, 6)], [5, 8, 30]);
  });

  it('leaves alone a function that too few tests run', async () => {
    const suspects = [{ path: 'a.py', lines: [1, 2], isEntered: true }];
    const list = (passing) =>
      listCandidates(
        suspects,
        { failing: 1, functions: [{ ...suspects[0], failing: 1, passing }] },
        () => sources['a.py'],
      );
    assert.deepEqual(await list(1), []);
    assert.match((await list(2))[0].text, /a <= b and/);
  });

  it("knows an edit that takes back a part of the task's change", async () => {
    const text = 'def fee(total):\n    return 0 if total > 50 else 6\n';
    const removed = new Set(['return 0 if total >= 50 else 5']);
    const edits = await listSingleEdits('a.py', text, [1, 2]);
    assert.deepEqual(
      edits.map((edit) => [edit.text, undoesChange(text, edit, removed)]),
      [
        ['>=', true],
        ['<', false],
      ],
    );
  });

  it('takes none when the tests cannot tell two apart', async () => {
    assert.equal(await findOnlyPassing(['+']), '+');
    assert.equal(await findOnlyPassing(['+', '*']), undefined);
  });
});
