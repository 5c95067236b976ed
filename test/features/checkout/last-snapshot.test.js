import assert from 'node:assert/strict';
import { chmodSync, rmSync, symlinkSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, it } from 'mocha';
import { recallSnapshot, takeSnapshot } from '../../../features/checkout/index.js';
import { openRepository } from '../../../platform/git/repository.js';
import { createProject, projectAt } from '../../support/project.js';

async function keptProject(prepare = () => {}) {
  const project = createProject({
    committed: { '.gitignore': 'out/\n', 'a.txt': 'one' },
    uncommitted: { 'new.txt': 'one', 'out/b.txt': 'one' },
  });
  prepare(project);
  const repository = await openRepository(project.root, process.env);
  const tree = await takeSnapshot(repository, { isKept: true });
  return { ...project, tree, file: (name) => path.join(project.root, name), recall: () => recallSnapshot(repository) };
}

const CHANGES = {
  'an edit of the same size, made at once': ({ write }) => write({ 'a.txt': 'two' }),
  'such an edit of an untracked file': ({ write }) => write({ 'new.txt': 'two' }),
  'a new file': ({ write }) => write({ 'deep/c.txt': '' }),
  'a deletion': ({ write }) => write({ 'new.txt': null }),
  'a new mode': ({ file }) => chmodSync(file('a.txt'), 0o755),
  'a file that became a link': ({ file }) => [rmSync(file('a.txt')), symlinkSync('one', file('a.txt'))],
  'an ignored file that git was told to add': ({ git }) => git('add', '--force', 'out/b.txt'),
  'a nested repository': ({ git }) => git('init', '--quiet', 'inner'),
};

describe('the last snapshot', () => {
  it('is recalled while only ignored files and times change', async () => {
    const project = await keptProject();
    project.write({ 'out/b.txt': 'two', 'a.txt': 'one' });
    assert.equal(await project.recall(), project.tree);
  });

  for (const [name, change] of Object.entries(CHANGES)) {
    it(`is not recalled after ${name}`, async () => {
      const project = await keptProject();
      change(project);
      assert.equal(await project.recall(), undefined);
    });
  }

  it('is not recalled after an edit that git was told to overlook', async () => {
    for (const words of [
      'update-index --assume-unchanged a.txt',
      'update-index --skip-worktree a.txt',
      'config core.ignoreStat true',
    ]) {
      const project = await keptProject(({ git }) => git(...words.split(' ')));
      project.write({ [words.endsWith('a.txt') ? 'a.txt' : 'new.txt']: 'two' });
      assert.equal(await project.recall(), undefined, words);
    }
  });

  it('is neither recalled nor taken again after an edit that keeps size and time, though git is told to trust those', async () => {
    const backdate = ({ root }) => utimesSync(path.join(root, 'a.txt'), 1e9, 1e9);
    const project = await keptProject((fresh) => {
      fresh.git('config', 'core.trustctime', 'false');
      fresh.git('config', 'core.checkStat', 'minimal');
      backdate(fresh);
      fresh.git('add', 'a.txt');
    });
    // Git may compare times in whole seconds.
    await sleep(1050);
    project.write({ 'a.txt': 'two' });
    backdate(project);
    assert.equal(await project.recall(), undefined);
    assert.notEqual(await takeSnapshot(await openRepository(project.root, process.env)), project.tree);
  });

  it('is not recalled beside a submodule, whose work it cannot see', async () => {
    const inner = createProject({ committed: { 'c.txt': 'one' } });
    const project = await keptProject(({ git }) =>
      git('-c', 'protocol.file.allow=always', 'submodule', 'add', inner.root, 'inner'),
    );
    projectAt(project.file('inner')).write({ 'c.txt': 'two' });
    assert.equal(await project.recall(), undefined);
  });
});
