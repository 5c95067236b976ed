import assert from 'node:assert/strict';
import { readVersions } from '../../../platform/git/blobs.js';
import { diffTrees } from '../../../platform/git/trees.js';
import { createProject } from '../../support/project.js';

describe('reading objects', () => {
  let project, place, base;
  const listChanged = async (where, to) => (await diffTrees(where, base, to)).map(({ path }) => path);

  beforeEach(() => {
    project = createProject();
    place = { root: project.root, env: process.env };
    base = project.commit({ 'a.txt': 'a\n' });
  });

  it('asks git once about the same ids', async () => {
    const head = project.commit({ 'b.txt': 'b\n' });
    const withoutGit = { ...place, env: { PATH: '/no/such' } };
    await assert.rejects(listChanged(withoutGit, head), /git is not installed/);
    assert.deepEqual(await listChanged(place, head), ['b.txt']);
    assert.deepEqual(await listChanged(withoutGit, head), ['b.txt']);
  });

  it('follows a name that has moved', async () => {
    project.commit({ 'b.txt': 'b\n' });
    assert.deepEqual(await listChanged(place, 'HEAD'), ['b.txt']);
    project.commit({ 'c.txt': 'c\n' });
    assert.deepEqual(await listChanged(place, 'HEAD'), ['b.txt', 'c.txt']);
  });

  it('finds an object that was missing before', async () => {
    project.write({ 'b.txt': 'b\n' });
    const edit = { path: 'b.txt', before: null, after: { mode: '100644', blob: project.git('hash-object', 'b.txt') } };
    assert.deepEqual((await readVersions(place, [edit])).versions, []);
    project.git('add', 'b.txt');
    assert.equal((await readVersions(place, [edit])).versions[0].after, 'b\n');
  });
});
