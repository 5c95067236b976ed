import assert from 'node:assert/strict';
import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { describe, it } from 'mocha';
import { openRepository } from '../../../adapters/git/repository.js';
import { takeSnapshot } from '../../../adapters/git/snapshot.js';
import { tempFolder } from '../../support/folders.js';
import { createProject } from '../../support/project.js';

async function snapshotOf(project, env = {}) {
  const tree = await takeSnapshot(await openRepository(project.root, { ...process.env, ...env }));
  const files = project.git('ls-tree', '-r', '--name-only', tree).split('\n');
  return { files, read: (file) => project.git('show', `${tree}:${file}`) };
}

describe('a snapshot', () => {
  it("holds untracked work, and neither ignored files nor the gates' by-products", async () => {
    const project = createProject({
      committed: { '.gitignore': '.env\n', 'gone.txt': 'x' },
      uncommitted: {
        '.env': 'x',
        'gone.txt': null,
        'new.py': 'x',
        '__pycache__/a.pyc': 'x',
        'target/debug/a': 'x',
        'src/target/aim.rs': 'x',
        'mine.tmp': 'x',
      },
    });
    const home = tempFolder({ '.config/git/ignore': '*.tmp\n' });
    assert.deepEqual((await snapshotOf(project, { HOME: home, XDG_CONFIG_HOME: '' })).files, [
      '.gitignore',
      'new.py',
      'src/target/aim.rs',
    ]);
  });

  it('sees a same-size edit made in the second of the last commit', async () => {
    const project = createProject({ committed: { 'a.txt': 'one' }, uncommitted: { 'a.txt': 'two' } });
    assert.equal((await snapshotOf(project)).read('a.txt'), 'two');
  });

  it('sees edits that git was told to overlook', async () => {
    const project = createProject({ committed: { 'a.txt': 'old', 'b.txt': 'old' } });
    project.git('update-index', '--assume-unchanged', 'a.txt');
    project.git('update-index', '--skip-worktree', 'b.txt');
    project.write({ 'a.txt': 'newer', 'b.txt': 'newer' });
    assert.deepEqual(['a.txt', 'b.txt'].map((await snapshotOf(project)).read), ['newer', 'newer']);
    assert.equal(project.git('ls-files', '-v'), 'h a.txt\nS b.txt');
  });

  it('works during a merge conflict, under a held index lock, and beside an empty nested repository', async () => {
    const project = createProject({ committed: { 'a.txt': 'base\n' } });
    project.git('switch', '--quiet', '--create', 'side');
    project.commit({ 'a.txt': 'side\n' });
    project.git('switch', '--quiet', 'main');
    project.commit({ 'a.txt': 'main\n' });
    assert.throws(() => project.git('merge', 'side'));
    mkdirSync(path.join(project.root, 'nested'));
    project.git('init', '--quiet', 'nested');
    project.write({ '.git/index.lock': '', 'nested/file.txt': 'x' });
    assert.match((await snapshotOf(project)).read('a.txt'), /<<<<<<</);
  });
});
