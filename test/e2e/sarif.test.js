import assert from 'node:assert/strict';
import { createProject } from '../support/project.js';

describe('sentinel scan --sarif', () => {
  it('prints the findings as SARIF, and exits as without the flag', async () => {
    const project = createProject({ committed: { 'a.txt': 'a' }, uncommitted: { 'a.js': '\n// TODO: write\n' } });
    const { exitCode, stdout } = await project.sentinel(['scan', '--sarif']);
    const { version, runs } = JSON.parse(stdout);
    const [{ ruleId, locations }] = runs[0].results;
    assert.deepEqual([exitCode, version, ruleId], [3, '2.1.0', 'comment-marker']);
    assert.equal(locations[0].physicalLocation.region.startLine, 2);
  });
});
