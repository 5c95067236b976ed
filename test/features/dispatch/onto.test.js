import assert from 'node:assert/strict';
import path from 'node:path';
import { describe, it } from 'mocha';
import { createOntoBranch, findOntoStart, listLandedTasks } from '../../../features/dispatch/index.js';
import { fastForward } from '../../../features/dispatch/merge/fast-forward.js';
import { writeTaskTrailer } from '../../../features/dispatch/onto.js';
import { readTaskFile } from '../../../features/plan/index.js';
import { openRepository } from '../../../platform/git/repository.js';
import { tempFolder } from '../../support/folders.js';
import { createProject } from '../../support/project.js';

async function open(committed = { 'a.txt': 'a\n' }) {
  const project = createProject({ committed });
  const head = project.git('rev-parse', 'HEAD');
  const commit = (message) => project.git('commit-tree', '-p', head, '-m', message, 'HEAD^{tree}');
  return { ...project, head, commit, origin: await openRepository(project.root, process.env) };
}

describe('the branch of --onto', () => {
  it('starts where it is, else at its remote branch, else at HEAD', async () => {
    const { origin, git, head, commit } = await open();
    const [local, remote] = [commit('local'), commit('remote')];
    git('branch', 'mine', local);
    git('update-ref', 'refs/remotes/origin/pushed', remote);
    const starts = await Promise.all(['mine', 'pushed', 'new'].map((name) => findOntoStart(origin, name, head)));
    assert.deepEqual(starts, [local, remote, head]);
    await createOntoBranch(origin, 'mine', head);
    assert.equal(git('rev-parse', 'mine'), local);
    await assert.rejects(createOntoBranch(origin, 'mine/below', head), /mine\/below cannot be made/);
  });

  it('must be a branch that nobody has checked out', async () => {
    const { origin, git, head } = await open();
    git('worktree', 'add', '-qb', 'busy', path.join(tempFolder(), 'other'));
    for (const name of ['', 'a b', '-f', 'HEAD', 'a..b', '@{-1}'])
      await assert.rejects(findOntoStart(origin, name, head), /not the name of a branch/);
    await assert.rejects(findOntoStart(origin, 'main', head), /you are on main/);
    await assert.rejects(findOntoStart(origin, 'busy', head), /checked out in another worktree/);
  });

  it('does not move once the user has switched to it', async () => {
    const { origin, git, head, commit } = await open();
    git('switch', '-qc', 'agents');
    const { reason } = await fastForward(origin, { branch: 'agents', from: head, to: commit('work'), isOnto: true });
    assert.match(reason, /you have checked out agents/);
    assert.equal(git('rev-parse', 'HEAD'), head);
  });

  it('says which tasks have landed, and does not mistake those of another plan', async () => {
    const { origin, root, write, commit } = await open({ 'tasks.md': '- [x] T1 One\n- [x] T2 Old\n- [ ] T3 Three\n' });
    write({ 'tasks.md': '- [ ] T1 One\n- [ ] T2 Two\n- [ ] T3 Three\n- [ ] T4 Four\n- [ ] T5 Five\n' });
    const trailers = [writeTaskTrailer('T3', 'Three'), writeTaskTrailer('T4', 'Four'), writeTaskTrailer('T5', 'Old')];
    const file = await readTaskFile(path.join(root, 'tasks.md'));
    assert.deepEqual(await listLandedTasks(origin, commit(`Work\n\n${trailers.join('\n')}`), file), ['T1', 'T4']);
  });
});
