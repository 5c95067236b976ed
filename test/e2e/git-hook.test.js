import assert from 'node:assert/strict';
import { createProject } from '../support/project.js';

describe('sentinel init --git-hook', () => {
  it('is asked for by the flag or by the config, and is undone', async () => {
    const project = createProject({ committed: { 'a.txt': 'a' }, config: { review: { install_git_hook: true } } });
    await project.expect(0, ['init']);
    assert.match(project.read('.git/hooks/pre-push'), /cli\.js'? hook pre-push "\$@"/);
    const { changes } = await project.expect(0, ['init', '--git-hook']);
    assert.deepEqual(changes, ['The pre-push hook runs sentinel already.']);
    await project.expect(0, ['init', '--git-hook', '--undo']);
    assert.ok(!project.has('.git/hooks/pre-push'));
  });
});
