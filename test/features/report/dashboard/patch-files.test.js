import assert from 'node:assert/strict';
import { createTwoFilesPatch } from 'diff';
import fc from 'fast-check';
import { describe, it } from 'mocha';
import { orderByEvidence, splitPatch, takePage } from '../../../../features/report/dashboard/patch-files.js';
import { readDiff } from '../../../../page/diff-lines.js';
import { showChange } from '../../../../platform/git/trees.js';
import { createProject } from '../../../support/project.js';

describe('a diff in pages', () => {
  it('names each file as git does, whatever its name and content', async () => {
    const moved = 'one\ntwo\nthree\nfour\n';
    const project = createProject({ committed: { 'Gone.txt': 'x\n', 'old.txt': moved } });
    const added = {
      'a b/Ünï "q".txt': 'diff --git a/x b/x\n',
      'empty.txt': '',
      'image.bin': '\0\u0001',
      'new.txt': moved,
    };
    project.commit({ ...added, 'Gone.txt': null, 'old.txt': null });
    const files = splitPatch(await showChange({ root: project.root, env: process.env }, 'HEAD~', 'HEAD'));
    const names = ['Gone.txt', ...Object.keys(added)];
    assert.deepEqual(
      files.map(({ name }) => name),
      names,
    );
    assert.deepEqual(
      readDiff(takePage(files, 1).text).map(({ name }) => name),
      names,
    );
  });

  it('puts blocked files first, then weak evidence, and any code before documents and data', () => {
    const names = ['.ledger.json', 'backlog/BUG-001.md', 'other.js', 'checked.js', 'weak.js', 'blocked.md'];
    const functions = [
      { file: 'checked.js', state: 'checked' },
      { file: 'weak.js', state: 'run' },
    ];
    const run = { proof: { functions }, findings: [{ file: 'blocked.md', blocking: true }] };
    const files = names.map((name) => ({ name, text: '' }));
    assert.deepEqual(
      orderByEvidence(files, run).map(({ name }) => name),
      ['blocked.md', 'weak.js', 'checked.js', 'other.js', '.ledger.json', 'backlog/BUG-001.md'],
    );
  });

  it('is still a patch when a long file is cut', () => {
    const lines = (count, every) =>
      Array.from({ length: count }, (_, at) => `${at % every === 0 ? every : ''} ${at} ${'x'.repeat(2000)}\n`).join('');
    const property = fc.property(fc.integer({ min: 150, max: 200 }), fc.integer({ min: 1, max: 9 }), (count, every) => {
      const text = createTwoFilesPatch('a/f', 'b/f', lines(count, 1000), lines(count, every));
      const page = takePage([{ name: 'f', text }], 1);
      assert.deepEqual([page.cut, page.text.length < text.length], [['f'], true]);
      assert.ok(readDiff(page.text)[0].lines.length > 50);
    });
    fc.assert(property, { seed: 1, numRuns: 15 });
  });
});
