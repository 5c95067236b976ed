import assert from 'node:assert/strict';
import { writeReport } from '../../../features/report/index.ts';
import { manifestOf } from '../../support/manifests.js';
import { createProject } from '../../support/project.js';
import { assertValidSarif } from '../../support/sarif.js';

describe('sentinel report', () => {
  it('prints the latest whole run or the one that is named, and exits 0 whatever the verdict', async () => {
    const project = createProject({ committed: { 'a.txt': 'a' } });
    assert.match((await project.expect(4, ['report'])).reason, /Nothing has run here yet/);

    const whole = manifestOf('RUN-ALL', { finalResult: 'HALTED', tasks: ['T1'] });
    const task = manifestOf('T1', { agent: { runs: [] } });
    whole.children = { T1: task.run_id };
    for (const manifest of [whole, task]) await writeReport(project.root, manifest, Buffer.alloc(0), true);
    const { stdout, exitCode } = await project.sentinel(['report']);
    assert.equal(exitCode, 0);
    assert.match(stdout, /^## Sentinel, `RUN-ALL`: 🛑 Halted\n[^]*## Sentinel, `T1`: ✅ Passed/);
    const sarif = await project.sentinel(['report', 't1', '--format', 'sarif']);
    assert.equal(assertValidSarif(JSON.parse(sarif.stdout)).properties.run_id, task.run_id);
    assert.match((await project.expect(4, ['report', 'T9'])).reason, /There is no run of T9/);
  });
});
