import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { after, describe, it } from 'mocha';
import { bad, createTeam } from '../support/agents.js';
import { startDashboard, stopDashboards } from '../support/dashboard.js';
import { withClient } from '../support/history.js';
import { eventually } from '../support/runtime.js';

const send = ({ workflow_id: id }, ...signal) =>
  withClient((client) => client.workflow.getHandle(id).signal(...signal));
const UNFINISHED = { write: { 'src/one.js': "export function one() {\n  throw new Error('not implemented');\n}\n" } };

async function escalate(step) {
  const team = createTeam({ 'T1 Add `src/one.js`': [step] }, { config: { agents: { default: { max_retries: 0 } } } });
  const head = team.git('rev-parse', 'HEAD');
  const dispatch = await team.expect(5, ['run', '--all']);
  const task = dispatch.runs[0];
  const folderOf = (run) => `.claude/sentinel/${run.task_id}/runs/${run.run_id}`;
  const manifest = () => JSON.parse(team.read(`${folderOf(task)}/manifest.json`));
  const hears = (run, text) =>
    eventually(text, () => team.read(`${folderOf(run)}/progress.jsonl`).includes(text), 30_000);
  const assertPaused = () =>
    assert.deepEqual([team.git('rev-parse', 'HEAD'), team.ticked(), manifest().final_result], [head, [], 'WAITING']);
  return { team, dispatch, task, manifest, hears, assertPaused };
}

describe('an override', () => {
  after(stopDashboards);

  it('is not granted by a bare signal, nor to a gate or an agent, but to the owner', async () => {
    const { team, task, manifest, hears, assertPaused } = await escalate(bad('one'));
    await send(task, 'approve');
    await hears(task, 'without consent');
    assert.match(manifest().warnings.join(), /without consent.*sentinel signal T1 approve/);
    const env = { SENTINEL_CHECKOUT: team.root };
    assert.match((await team.expect(4, ['signal', 'T1', 'approve'], { env })).reason, /for a person to run/);
    assertPaused();

    await team.expect(0, ['signal', 'T1', 'approve']);
    await team.expect(7, ['wait', 'RUN-ALL']);
    assert.match(team.git('log', '-1', '--format=%B'), /Sentinel-Override/);
  });

  for (const [work, step, isOverride] of [
    ['red tests', bad('one'), true],
    ['a placeholder, which the queue does not look for', UNFINISHED, false],
  ]) {
    it(`is not granted to work with ${work} that is put straight into the queue`, async () => {
      const { team, dispatch, hears, assertPaused } = await escalate(step);
      await send(dispatch, 'unitNews', { unit: 0, kind: 'submit', isOverride });
      await hears(dispatch, 'T1 did not pass');
      assertPaused();
      await team.expect(0, ['cancel', 'RUN-ALL']);
    });
  }

  it('cannot be replaced by a signal that says that the task has passed', async () => {
    const { team, dispatch, assertPaused } = await escalate(bad('one'));
    await send(dispatch, 'unitNews', {
      unit: 0,
      kind: 'ended',
      finalResult: 'PASSED',
      hasLanded: true,
      isSaved: false,
    });
    await assert.rejects(withClient((client) => client.workflow.getHandle(dispatch.workflow_id).result()));
    assert.equal((await team.expect(4, ['wait', 'RUN-ALL'])).final_result, 'ERROR');
    assertPaused();
    await team.expect(0, ['cancel', 'T1']);
  });

  it('holds for one pause only', async () => {
    const { team, task, hears, assertPaused } = await escalate(bad('one'));
    team.write({ 'src/one.js': '// mine\n' });
    await team.expect(0, ['signal', 'T1', 'approve']);
    await hears(task, 'approve it again');
    team.write({ 'src/one.js': null });
    await send(task, 'approve');
    await hears(task, 'without consent');
    assertPaused();
    await team.expect(0, ['signal', 'T1', 'approve']);
    await team.expect(7, ['wait', 'RUN-ALL']);
  });

  it('is not on record when the work was mended during the pause', async () => {
    const { team, task } = await escalate(bad('one'));
    writeFileSync(`${task.agent.worktree}/src/one.js`, 'export const one = 1;\n');
    await team.expect(0, ['signal', 'T1', 'approve']);
    await team.expect(0, ['wait', 'RUN-ALL']);
    assert.match(team.git('log', '-1', '--format=%B'), /^T1(?![^]*Sentinel-Override)/);
  });

  it('is granted through the dashboard only with the key that its owner was shown', async () => {
    const { team, task, assertPaused } = await escalate(bad('one'));
    const { post } = await startDashboard(team);
    const approve = async (headers) => (await post('signal', { ...task, decision: 'approve' }, headers)).status;
    assert.deepEqual([await approve({ Cookie: '' }), await approve({ 'X-Sentinel-Token': '' })], [401, 401]);
    assertPaused();
    assert.equal(await approve(), 200);
    await team.expect(7, ['wait', 'RUN-ALL']);
  });
});
