import assert from 'node:assert/strict';
import path from 'node:path';
import { describe, it } from 'mocha';
import { agentOutcomes, createTeam, moduleWithTest, resultsOf } from '../support/agents.js';
import { tempFolder } from '../support/folders.js';

const ALL = ['run', '--all'];
const waitFor = (condition) => `until ${condition}; do sleep 0.1; done`;
const hasLanded = (id) => `git log main --format=%B | grep -q ${id}`;

describe('the merge queue', () => {
  it('sends back work that is green apart and red together', async () => {
    const usesBase = {
      ...moduleWithTest('two', 2),
      'src/two.js': "import { base } from './base.js';\n\nexport const two = base + 1;\n",
    };
    const started = path.join(tempFolder(), 'started');
    const team = createTeam({
      'T1 Raise the base': [{ write: moduleWithTest('base', 5), shell: waitFor(`test -f '${started}'`) }],
      'T2 Build on the base': [
        { write: usesBase, shell: `touch '${started}'; ${waitFor(hasLanded('T1'))}` },
        { write: moduleWithTest('two', 2) },
      ],
    });
    assert.deepEqual(agentOutcomes(await team.expect(0, ALL), 'T2'), ['red_merge', 'passed']);
    assert.match(team.calls('T2')[1].prompt, /not once merged[^]*6 !== 2/);
    assert.ok(!team.git('log', '--patch').includes('base + 1'), 'the red merge never reached the branch');
  });

  it('sends a conflict back with its markers, and accepts none that is left unresolved', async () => {
    const started = path.join(tempFolder(), 'started');
    const team = createTeam(
      {
        'T1 Credit the first': [{ write: { 'CREDITS.txt': 'first\n' }, shell: waitFor(`test -f '${started}'`) }],
        'T2 Credit the second': [
          { write: { 'CREDITS.txt': 'second\n' }, shell: `touch '${started}'; ${waitFor(hasLanded('T1'))}` },
          { say: 'Looks fine to me.' },
          { write: { 'CREDITS.txt': 'first\nsecond\n' } },
        ],
      },
      { committed: { 'CREDITS.txt': 'nobody\n' } },
    );
    assert.deepEqual(agentOutcomes(await team.expect(0, ALL), 'T2'), ['conflict', 'failed', 'passed']);
    assert.match(team.calls('T2')[1].prompt, /conflict markers in CREDITS\.txt/);
    assert.equal(team.read('CREDITS.txt'), 'first\nsecond\n');
  });

  it('splits a red batch, so that only the task at fault goes back', async () => {
    // The merge of T1 holds the queue until the other three have passed their own gates, so that they form one batch.
    const marks = tempFolder();
    const holdQueue = `touch '${marks}/held'; ${waitFor(`test $(ls '${marks}' | wc -l) -ge 5`)}; sleep 3`;
    const inQueue = `test -f '${marks}/held' || { ${holdQueue}; }; test ! -f a.flag -o ! -f b.flag`;
    const lint = `case "$PWD" in */queue) ${inQueue};; *) touch '${marks}'/"$(basename "$PWD")";; esac`;
    const later = (file) => ({ write: { [file]: 'x\n' }, shell: waitFor(`test -f '${marks}/held'`) });
    const team = createTeam(
      {
        'T1 One': [{ write: { 'a.flag': 'x\n' } }],
        'T2 Two': [later('two.txt')],
        'T3 Three': [later('b.flag'), { write: { 'b.flag': null, 'three.txt': 'x\n' } }],
        'T4 Four': [later('four.txt')],
      },
      { config: { gates: { test: false, lint }, worktrees: { check: false } } },
    );
    assert.match((await team.sentinel(ALL)).stderr, /Merging T\d, T\d/);
    assert.deepEqual(team.ticked(), ['T1', 'T2', 'T3', 'T4']);
    assert.deepEqual(
      ['T1', 'T2', 'T3', 'T4'].map((id) => team.calls(id).length),
      [1, 1, 2, 1],
    );
  });

  it('commits no copied secret that an agent uncovers, and ticks no box on a branch that lacks the work', async () => {
    const uncover = { write: { ...moduleWithTest('one', 1), '.gitignore': 'dist/\n' } };
    const leaveBranch = { write: { '.gitignore': '.env\n' }, shell: 'git -C "$SENTINEL_CHECKOUT" switch -qc other' };
    const team = createTeam(
      { 'T1 Add one': [uncover, leaveBranch] },
      { config: { worktrees: { copy: ['.env'] } }, committed: { '.gitignore': '.env\n' } },
    );
    team.write({ '.env': 'PASSWORD=mine\n' });
    assert.deepEqual(agentOutcomes(await team.expect(0, ALL), 'T1'), ['red_merge', 'passed']);
    assert.match(team.calls('T1')[1].prompt, /\.env .*does not ignore it/);
    assert.deepEqual(team.git('diff', '--name-only', 'other', 'main').split('\n'), [
      'src/one.js',
      'tasks.md',
      'test/one.test.js',
    ]);
    assert.deepEqual(team.ticked(), []);
  });

  it("never overwrites the user's uncommitted work, and lands once that is out of the way", async () => {
    const team = createTeam({ 'T1 Add one': [{ write: moduleWithTest('one', 1) }] });
    team.write({ 'src/one.js': 'mine\n', 'tasks.md': `${team.read('tasks.md')}\nA remark of mine.\n` });
    const { runs } = await team.expect(5, ALL);
    assert.match(runs[0].reason, /uncommitted src\/one\.js/);
    assert.equal(team.read('src/one.js'), 'mine\n');

    team.write({ 'src/one.js': null });
    await team.expect(0, ['signal', 'T1', 'retry']);
    assert.deepEqual(resultsOf(await team.expect(0, ['wait', 'RUN-ALL'])), { T1: 'PASSED' });
    assert.deepEqual([team.calls('T1').length, team.read('tasks.md')], [1, '- [x] T1 Add one\n\nA remark of mine.\n']);
  });
});
