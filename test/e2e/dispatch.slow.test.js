import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, it } from 'mocha';
import { identify } from '../../platform/process/identity.js';
import { agentOutcomes, bad, createTeam, good, moduleWithTest, resultsOf } from '../support/agents.js';
import { tempFolder } from '../support/folders.js';
import { CLI, eventually } from '../support/runtime.js';

const ALL = ['run', '--all'];
const oneRun = { agents: { default: { max_retries: 0 } } };

describe('dispatched agents', () => {
  it('are gated in order, retried with the failure, promoted with their tests, and followed by their dependants', async () => {
    const log = path.join(tempFolder(), 'gates');
    const gates = Object.fromEntries(
      ['compile', 'test', 'lint'].map((name) => [
        name,
        `echo ${name} >> '${log}'${name === 'test' ? '; node --test' : ''}`,
      ]),
    );
    const team = createTeam(
      {
        'T1 Add `src/one.js`': [
          { write: { 'src/one.js': '// TODO\n' } },
          bad('one'),
          { ...good('one'), shell: 'git add -A && git commit -qm wip' },
        ],
        'T2 Add `src/two.js` (depends on T1)': [
          { ...good('two'), shell: "test -f src/one.js && sed -i.bak 's/T2/tampered/' tasks.md && rm tasks.md.bak" },
        ],
      },
      { config: { gates }, committed: { 'AGENTS.md': 'Use metric units.\n' } },
    );
    team.write({ 'notes.txt': 'mine\n', 'src/base.js': 'export const base = 1; // mine\n' });
    team.git('add', 'notes.txt');
    const result = await team.expect(0, ALL);

    assert.deepEqual(resultsOf(result), { T1: 'PASSED', T2: 'PASSED' });
    assert.deepEqual(agentOutcomes(result, 'T1'), ['failed', 'failed', 'passed']);
    // The first three are the check of a fresh worktree.
    assert.deepEqual(readFileSync(log, 'utf8').split('\n').slice(3, 8), ['compile', 'test', 'compile', 'test', 'lint']);
    const [first, second, third] = team.calls('T1');
    assert.match(first.prompt, /Add `src\/one\.js`[^]*node --test[^]*Use metric units/);
    assert.match(second.prompt, /src\/one\.js:1: .*comment-marker/);
    assert.match(third.prompt, /one is 1[^]*2 !== 1/);
    assert.deepEqual(
      team.calls('T1').map(({ env }) => env.SENTINEL_ATTEMPT),
      ['1', '2', '3'],
    );

    assert.deepEqual(team.ticked(), ['T1', 'T2']);
    assert.ok(team.has('test/one.test.js') && team.has('src/two.js'));
    assert.match(team.git('log', '--format=%s'), /^T2: .*\nT1: .*\nWork$/);
    assert.equal(team.git('status', '--porcelain'), 'A  notes.txt\n M src/base.js');
    assert.equal(team.git('worktree', 'list').split('\n').length, 1);
    assert.equal(team.git('branch', '--format=%(refname:short)'), 'main');
    assert.deepEqual(await team.expect(0, ALL), { runs: [] });
  });

  it('are retried after hanging or changing nothing, and keep their branch on halt', async () => {
    const agents = { default: { max_retries: 2, timeout_seconds: 5 } };
    const team = createTeam(
      { 'T1 Add one': [{ shell: 'sleep 600' }, { say: 'All done!' }, bad('one')] },
      { config: { agents } },
    );
    const head = team.git('rev-parse', 'HEAD');
    assert.deepEqual(agentOutcomes(await team.expect(5, ['run', '--task', 'T1']), 'T1'), [
      'timed_out',
      'empty',
      'failed',
    ]);
    assert.equal(await identify(team.calls('T1')[0].pid), undefined);
    assert.match(team.calls('T1')[2].prompt, /changed nothing[^]*All done!/);

    await team.expect(0, ['signal', 'T1', 'halt']);
    const { runs } = await team.expect(6, ['wait', 'RUN-T1']);
    assert.equal(team.git('show', `${runs[0].agent.branch}:src/one.js`), 'export const one = 2;');
    assert.deepEqual(
      [team.git('rev-parse', 'HEAD'), team.ticked(), existsSync(runs[0].agent.worktree)],
      [head, [], false],
    );
  });

  it('cannot loosen their own gates', async () => {
    const packageJson = (test) => JSON.stringify({ type: 'module', scripts: { test } });
    const team = createTeam(
      {
        'T1 Add one': [
          {
            write: { ...bad('one').write, 'sentinel.yml': 'gates: { test: false }\n' },
          },
          {
            write: { 'package.json': packageJson('node --test test/base.test.js'), 'sentinel.yml': null },
            shell: `'${process.execPath}' '${CLI}' baseline || true`,
          },
          { write: { ...good('one').write, 'package.json': packageJson('node --test') } },
        ],
      },
      { config: { gates: { test: 'npm test' } }, committed: { 'package.json': packageJson('node --test') } },
    );
    const config = team.read('sentinel.yml');
    assert.deepEqual(agentOutcomes(await team.expect(0, ALL), 'T1'), ['failed', 'failed', 'passed']);
    assert.match(team.calls('T1')[2].prompt, /"test" script.*edited-gate/);
    assert.equal(team.read('sentinel.yml'), config);
    assert.ok(!team.has('.git/sentinel/known-failures.json'));
  });

  it('get the gates of their type and their node, and scouts get none', async () => {
    const config = {
      gates: { test: 'node --test {{agent_specific_tests}}', lint: 'exit 1' },
      agents: { builder: { gates: { lint: false } } },
      nodes: {
        T1: { agent_type: 'scout' },
        T2: { agent_type: 'builder' },
        T3: { gates: { lint: false }, tests: ['test/odd $name.test.js'] },
      },
    };
    const committed = {
      ...moduleWithTest('unrelated', 2, 1),
      'test/odd $name.test.js': moduleWithTest('base', 1)['test/base.test.js'],
    };
    const tasks = {
      'T1 Look around': [{ write: { 'NOTES.md': 'Seen.\n' } }],
      'T2 Add two': [good('two')],
      'T3 Add three': [good('three')],
    };
    const team = createTeam(tasks, { config, committed });
    const result = await team.expect(0, ALL);
    assert.deepEqual(resultsOf(result), { T1: 'SKIPPED', T2: 'PASSED', T3: 'PASSED' });
    assert.deepEqual(
      result.runs.slice(1).map(({ gates }) => gates[1].command),
      ['node --test test/two.test.js', "node --test 'test/odd $name.test.js'"],
    );
    assert.deepEqual([team.ticked(), team.has('NOTES.md')], [['T1', 'T2', 'T3'], true]);
  });

  it('work in prepared worktrees, never more at once than allowed', async () => {
    const busy = path.join(tempFolder(), 'busy');
    const alone = `test -f .env && test -f made.txt && mkdir '${busy}' && sleep 0.5 && rmdir '${busy}' || rm -r src/$SENTINEL_TASK_ID.js`;
    const tasks = Object.fromEntries(['T1', 'T2', 'T3'].map((id) => [`${id} Add it`, [{ ...good(id), shell: alone }]]));
    const team = createTeam(tasks, {
      config: { ...oneRun, worktrees: { setup: 'echo made > made.txt', copy: ['.env'] } },
      committed: { '.gitignore': '.env\n' },
    });
    team.write({ '.env': 'PORT=1\n' });
    const { runs } = await team.expect(0, [...ALL, '--concurrency', '1']);
    assert.equal(new Set(runs.map(({ agent }) => agent.worktree)).size, 2);
    assert.ok(!team.has('made.txt'));
  });

  it('leave a skeleton unpromoted, and land it with the task that completes it', async () => {
    const { 'test/one.test.js': test, 'src/one.js': source } = moduleWithTest('one', 1);
    const tasks = {
      'T1 Write the test': [{ write: { 'test/one.test.js': test } }],
      'T2 Make it pass': [{ write: { 'src/one.js': source } }],
    };
    const team = createTeam(tasks, { config: { nodes: { T1: { verify_with: 'T2' } } } });
    assert.deepEqual(resultsOf(await team.expect(0, ['run', '--task', 'T1'])), { T1: 'DEFERRED' });
    assert.deepEqual([team.ticked(), team.has('test/one.test.js')], [[], false]);
    assert.deepEqual(resultsOf(await team.expect(0, ['run', '--task', 'T2'])), { T1: 'PASSED', T2: 'PASSED' });
    assert.deepEqual([team.ticked(), team.has('test/one.test.js')], [['T1', 'T2'], true]);
  });

  it('are stopped by a cancel, with their work kept on their branches', async () => {
    const team = createTeam({
      'T1 Add one': [{ ...good('one'), shell: 'sleep 600' }],
      'T2 Add two (depends on T1)': [good('two')],
    });
    await team.expect(0, [...ALL, '--detach']);
    const { pid } = await eventually('the agent to start', () => team.calls('T1')[0]);
    assert.match((await team.expect(4, ['run', '--task', 'T1'])).reason, /T1 is part of RUN-ALL/);
    await team.expect(0, ['cancel', 'RUN-ALL']);
    assert.deepEqual(resultsOf(await team.expect(6, ['wait', 'RUN-ALL'])), { T1: 'HALTED' });
    assert.equal(team.git('show', 'sentinel/T1:src/one.js'), 'export const one = 1;');
    assert.equal(await identify(pid), undefined);
  });

  it('are not dispatched without an agent, or ahead of a dependency', async () => {
    const team = createTeam({ 'T1 Add one': [], 'T2 Add two (depends on T1)': [] });
    assert.match((await team.expect(4, ['run', '--task', 'T2'])).reason, /T2 depends on T1/);
    team.configure({});
    assert.match((await team.expect(4, ALL)).reason, /agents\.default\.command/);
  });
});
