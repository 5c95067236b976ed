import assert from 'node:assert/strict';
import { before, describe, it } from 'mocha';
import { tempFolder } from '../support/folders.js';
import { manifestOf, repairOf } from '../support/manifests.js';
import { writeReport } from '../../features/report/reports.js';
import { createProject, projectAt } from '../support/project.js';

const TASKS =
  '- [x] T1 Add src/one.js\n- [x] T2 Add src/two.js\n- [ ] T3 Extend src/two.js\n- [ ] T4 Extend src/one.js\n';

describe('sentinel context and its hooks', () => {
  let project;
  let home;
  before(async () => {
    project = createProject({ committed: { 'tasks.md': TASKS } });
    home = `${tempFolder()}/home`;
    for (const run of [manifestOf('T1', repairOf('one')), manifestOf('T2', repairOf('two'))]) {
      await writeReport(project.root, run, new Uint8Array(), true);
    }
  });
  const hook = (event, input) =>
    projectAt(tempFolder()).sentinel(['hook', event], { input, env: { SENTINEL_HOME: home } });

  it("puts the task's own concerns first, and starts no server", async () => {
    const { summaries } = await project.expect(0, ['context', '--task', 'T4'], { env: { SENTINEL_HOME: home } });
    assert.deepEqual(
      summaries.map(({ task_id: id }) => id),
      ['T1', 'T2'],
    );
    assert.equal(projectAt(home).has('.'), false);
  });

  it('ranks by the task file that the config names', async () => {
    project.write({ 'sentinel.yml': 'tasks_file: later.md\n', 'later.md': '- [ ] T9 Add src/nine.js\n' });
    const { exitCode, stderr } = await project.sentinel(['context', '--task', 'T9']);
    project.write({ 'sentinel.yml': null, 'later.md': null });
    assert.deepEqual([exitCode, stderr], [0, '']);
    assert.equal((await project.sentinel(['context', '--task', 'T9'])).exitCode, 4);
  });

  it('is silent where nothing has run', async () => {
    const { exitCode, stdout, stderr } = await createProject().sentinel(['context'], { stripFinalNewline: false });
    assert.deepEqual([exitCode, stdout, stderr], [0, '', '']);
  });

  it("answers a hook from the input's cwd, even under a broken config", async () => {
    project.write({ 'sentinel.yml': 'gates: [' });
    const { stdout } = await hook('subagent-start', JSON.stringify({ cwd: project.root }));
    project.write({ 'sentinel.yml': null });
    const { hookEventName, additionalContext } = JSON.parse(stdout).hookSpecificOutput;
    assert.equal(hookEventName, 'SubagentStart');
    assert.match(additionalContext, /SENTINEL NOTE: T2[^]*SENTINEL NOTE: T1/);
  });

  it('is silent when sentinel itself is switched off, however that was saved', async () => {
    const saysWith = async (config) => {
      project.write({ 'sentinel.yml': config });
      return (await project.sentinel(['context'])).stdout !== '';
    };
    assert.equal(await saysWith(Buffer.from('\uFEFFenabled: False\r\n', 'utf16le')), false);
    assert.equal(await saysWith('tier2: { enabled: false }\n'), true);
    project.write({ 'sentinel.yml': null });
  });

  it('never fails a hook', async () => {
    const calls = [
      hook('session-start', '{"cwd'),
      hook('session-start', '{"cwd":"/no/such"}'),
      hook('unheard-of', '{}'),
    ];
    for (const { exitCode, stdout } of await Promise.all(calls)) assert.deepEqual([exitCode, stdout], [0, '']);
  });
});
