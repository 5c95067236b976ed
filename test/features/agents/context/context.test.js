import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { needsRanking, rankStandings } from '../../../../features/agents/context/relevance.js';
import { renderContext } from '../../../../features/agents/context/render.js';
import { isCleanPass, listStandings } from '../../../../features/agents/context/standings.js';
import { followPlan } from '../../../../features/plan/waves/arrange.js';
import { parseTasks } from '../../../../features/plan/tasks/parse-tasks.js';
import { manifestOf, repairOf } from '../../../support/manifests.js';

const { tasks } = parseTasks(`## Phase 1
- [x] T1 Add src/one.js
- [x] T2 Add src/two.js
- [x] T3 Add src/three.js
## Phase 2
- [x] T4 Add src/four.js
## Phase 3
- [ ] T5 Add src/five.js (depends on T1)
- [ ] T6 Call \`two\` in src/six.js
## Phase 4
- [x] T7 Add src/seven.js
`);
const FAILED = { finalResult: 'SENTINEL_FAILURE' };

/** `runs` are oldest first. */
function contextOf(runs, { task, prompt, now = new Date() } = {}) {
  const standings = listStandings(runs.toReversed());
  const outlook = { ...followPlan(tasks), task: tasks.find(({ key }) => key === task), prompt, now };
  const { context, summaries } = renderContext(
    rankStandings(
      standings.filter((each) => !isCleanPass(each)),
      outlook,
    ),
    standings.filter(isCleanPass),
  );
  return { context, order: summaries.map(({ task_id: id }) => id) };
}

describe('context', () => {
  it('ranks what concerns the task, then failures, then interfaces, and drops what no longer matters', () => {
    const runs = [
      manifestOf('T1', repairOf('one')),
      manifestOf('T2', repairOf('two', 'two(a)', 'two(a, b)')),
      manifestOf('T3', repairOf('three')),
      manifestOf('T4', FAILED),
      manifestOf('T7', repairOf('seven')),
    ];
    assert.deepEqual(contextOf(runs, { task: 'T5' }).order, ['T1', 'T4', 'T2']);
    assert.deepEqual(contextOf(runs, { task: 'T6' }).order, ['T2', 'T4']);
    assert.deepEqual(contextOf(runs, { prompt: 'Do t6.' }).order, ['T2', 'T4', 'T7', 'T1']);
  });

  it('needs the tasks for all but a lone recent failure, which no ranking would move or drop', () => {
    const isNeeded = (runs, now = new Date()) => needsRanking(listStandings(runs), now);
    for (const id of ['T1', 'T5', 'T7', 'WORKTREE']) {
      assert.equal(isNeeded([manifestOf(id, FAILED)]), false);
      assert.deepEqual(contextOf([manifestOf(id, FAILED)]).order, [id]);
    }
    assert.equal(isNeeded([manifestOf('T1', repairOf('one'))]), true);
    assert.equal(isNeeded([manifestOf('T1', FAILED), manifestOf('T2', FAILED)]), true);
    assert.equal(isNeeded([manifestOf('T1', FAILED)], new Date(Date.now() + 8 * 24 * 3600 * 1000)), true);
  });

  it('keeps the repairs of earlier runs, under the latest verdict', () => {
    const { context } = contextOf([
      manifestOf('T4', repairOf('four', 'four(a)', 'four(a, b)')),
      manifestOf('T4', { ...FAILED, ...repairOf('four', 'four(a, b)', 'four(a, b, c)') }),
      manifestOf('T4'),
    ]);
    assert.match(context, /T4 \[PASS[^]*\(\+2 \/ -2\)[^]*Before: `four\(a\)`\n.*After: +`four\(a, b, c\)`/);
    assert.doesNotMatch(context, /Do not build/);
  });

  it('says nothing of an undone repair, a mended failure or a run under way, and one line of clean passes', () => {
    const { context } = contextOf([
      manifestOf('T4', { ...repairOf('four'), undone_at: 'today' }),
      manifestOf('WORKTREE', { ...FAILED, tasks: [] }),
      manifestOf('T1', FAILED),
      manifestOf('T1'),
      manifestOf('T2'),
      manifestOf('T2', { finalResult: 'RUNNING' }),
    ]);
    assert.equal(context, 'Sentinel passed, with no repair: T2, T1.');
  });

  it('forgets a run that is in no wave after a week', () => {
    const runs = [manifestOf('WORKTREE', { ...repairOf('other'), tasks: [] })];
    assert.deepEqual(contextOf(runs).order, ['WORKTREE']);
    assert.equal(contextOf(runs, { now: new Date(Date.now() + 8 * 86_400_000) }).context, '');
  });

  it("tells a wave's failure once", () => {
    const share = (id) => manifestOf(id, { ...FAILED, run_id: 'wave', verified_with: 'WAVE-3' });
    const { context } = contextOf([
      manifestOf('WAVE-3', { ...FAILED, run_id: 'wave', tasks: ['T5', 'T6'] }),
      share('T6'),
      share('T5'),
    ]);
    assert.deepEqual(context.match(/NOTE: \S+|same holds for \w+/g), ['NOTE: T5', 'same holds for T6']);
  });

  it('stays under 10,000 characters, cuts whole sections, and says where the rest is', () => {
    const long = (id) =>
      manifestOf(id, {
        ...repairOf('x', 'x(a)', 'x(a, b)'),
        fix_reason: 'word '.repeat(4000),
        reason: 'why '.repeat(4000),
      });
    const { context } = contextOf(Array.from({ length: 200 }, (_, at) => long(`X${at}`)));
    assert.ok(context.length < 10_000 && context.length > 7000, `${context.length} characters`);
    assert.doesNotMatch(context, /Why It Changed|word/);
    assert.match(
      context,
      /After: +`x\(a, b\)`[^]*All of it is in `.claude\/sentinel\/X199\/runs\/run-\d+\/summary.md`[^]*No room for X/,
    );
  });
});
