import assert from 'node:assert/strict';
import { createTwoFilesPatch } from 'diff';
import fc from 'fast-check';
import { describe, it } from 'mocha';
import { placeAbove, readDiff } from '../../page/diff-lines.js';
import { createProject } from '../support/project.js';

const textOf = ({ tokens }) => tokens.map(({ text }) => text).join('');

describe("the page's diffs", () => {
  it('gives every line its own text and number, however it is highlighted', () => {
    const line = fc.constantFrom(
      '/* a',
      'b */',
      'let x = `',
      '<b>&amp;</b>',
      '',
      '-- y',
      '++ z',
      '@@ -1 +1 @@',
      '\\ w',
    );
    const file = fc.array(line, { minLength: 1, maxLength: 25 });
    const property = fc.property(file, file, (before, after) => {
      const patch = createTwoFilesPatch('a/x.js', 'b/x.js', `${before.join('\n')}\n`, `${after.join('\n')}\nend`);
      const [{ lines }] = readDiff(patch);
      assert.equal(textOf(lines.findLast(({ kind }) => kind === 'added')), 'end');
      for (const each of lines) {
        if (each.before) assert.equal(textOf(each), before[each.before - 1]);
        if (each.after) assert.equal(textOf(each), [...after, 'end'][each.after - 1]);
      }
    });
    fc.assert(property, { seed: 1 });
  });

  it("lists every file of git's patch: binary, deleted, empty or oddly named", () => {
    const project = createProject({ committed: { 'gone.py': 'pass\n' } });
    project.commit({ 'gone.py': null, 'empty.txt': '', 'logo.png': Buffer.from([0, 1, 2]), 'ü x.js': 'let a;\n' });
    const files = readDiff(project.git('diff', '--binary', '--no-renames', 'HEAD~', 'HEAD'));
    assert.deepEqual(
      files.map(({ name, remark, lines }) => [name, remark, lines.length]),
      [
        ['empty.txt', 'new file, no lines to show', 0],
        ['gone.py', 'deleted', 1],
        ['logo.png', 'new file, no lines to show', 0],
        ['ü x.js', 'new file', 1],
      ],
    );
    assert.equal(files[3].lines[0].tokens[0].className, 'hljs-keyword');
  });

  it('leaves a patch that was cut short to be shown as text', () => {
    assert.equal(readDiff('--- a/x\n+++ b/x\n@@ -1,5 +1,5 @@\n-a\n'), undefined);
  });
});

describe('placing a function in a diff', () => {
  it('puts it above what its first line replaces, or above the hunk that is inside it', () => {
    const [{ lines }] = readDiff('--- a/f\n+++ b/f\n@@ -1,2 +1,2 @@\n a\n-b\n+B\n@@ -30,2 +30,2 @@\n x\n-y\n+Y\n');
    assert.deepEqual([...placeAbove(lines, [{ line: 2 }, { line: 20 }]).keys()], [1, 4]);
  });
});
