import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { packUnits } from '../../features/dispatch/unit-set.js';
import { childRunId, makeWorkflowId } from '../../features/runs/contract.js';
import { fail, GREEN, idle, inTurn, listGates, PASSED, RED, useWorkflows } from './support.js';

const LANDED = { kind: 'landed', reason: '' };
const staged = ({ units }) => ({ merged: units, postponed: [], refused: [], gates: listGates('test') });
const signal = (name) => (_, __, client, workflowId) => client.workflow.getHandle(workflowId).signal(name);

describe('a dispatch and its tasks', () => {
  const play = useWorkflows({ longHistory: 10_000 });
  let count = 0;

  /** `needs` lists for each task those that it waits for. An agent gets one retry. */
  function dispatch(needs, fakes) {
    const runId = `plan${++count}`;
    const units = needs.map((each, unit) => ({ taskId: `T${unit}`, needs: packUnits(each), lane: 0 }));
    return play(
      'dispatchPlan',
      { runId, repository: '/project', mostActive: 2, units },
      {
        ...GREEN,
        ...idle('agent.save', 'agent.close', 'dispatch.close', 'pause.notify', 'pause.dispatch', 'pause.resume'),
        'agent.open': ({ unit }) => ({
          runId: `T${unit}`,
          taskId: `T${unit}`,
          gates: listGates('test'),
          members: [],
          agents: [{ taskId: `T${unit}`, type: 'default', maxRetries: 1 }],
        }),
        'dispatch.check': () => ({ isRed: false }),
        'agent.run': () => ({}),
        'agent.reject': () => ({ failure: 'The tests fail.', canMend: true }),
        'merge.stage': staged,
        'merge.promote': () => ({ state: 'landed' }),
        'merge.verdict': () => LANDED,
        ...fakes,
      },
    );
  }

  const only = (steps, ...names) => steps.filter((step) => names.includes(step));

  it('starts a task once what it needs has landed', async () => {
    const { result, steps } = await dispatch([[], [0]]);
    assert.equal(result.finalResult, 'PASSED');
    const task = ['agent.run', 'gate test', 'merge.stage', 'gate test', 'merge.promote'];
    assert.deepEqual(only(steps, ...task), [...task, ...task]);
  });

  it('runs the agent again after a red gate', async () => {
    const { result, steps } = await dispatch([[]], { gate: inTurn(RED, PASSED) });
    assert.equal(result.finalResult, 'PASSED');
    assert.deepEqual(only(steps, 'agent.run', 'agent.reject'), ['agent.run', 'agent.reject', 'agent.run']);
  });

  it('escalates when the retries are used up, and starts nothing that needs a halted task', async () => {
    const { result, inputsTo } = await dispatch([[], [0]], { gate: () => RED, 'pause.escalate': signal('halt') });
    assert.deepEqual([result.finalResult, inputsTo('agent.open').length], ['HALTED', 1]);
    assert.match(inputsTo('pause.escalate')[0].reason, /after 2 runs of the agent\. The tests fail/);
    assert.deepEqual([inputsTo('merge.stage').length, inputsTo('agent.close').length], [0, 1]);
  });

  it('says what waits for a halted task, and how to go on', async () => {
    const fakes = { gate: () => RED, 'pause.escalate': signal('halt') };
    const { inputsTo } = await dispatch([[], [0], [1]], fakes);
    assert.match(inputsTo('manifest').at(-1).reason, /Not started: T1, T2\. T1, T2 wait for T0\. To go on, repeat/);
    assert.deepEqual(inputsTo('dispatch.close')[0].held, [{ tasks: ['T1', 'T2'], waitFor: ['T0'] }]);
  });

  it('starts no agent when a fresh worktree is worse than the checkout', async () => {
    const fakes = { 'dispatch.check': () => ({ isRed: true }), 'dispatch.compare': fail('It lacks .env.') };
    const { inputsTo } = await dispatch([[]], fakes).catch((error) => error);
    assert.deepEqual([inputsTo('agent.open'), inputsTo('manifest')[0].finalResult], [[], 'ERROR']);
  });

  it('starts nothing more while an agent cannot work, and takes one retry for every task', async () => {
    let opened;
    const started = new Set();
    const { result, inputsTo } = await dispatch([[], [], []], {
      ...idle('pause.escalate'),
      'agent.run': ({ taskId }) => (started.add(taskId) && opened ? {} : { failure: 'Limit.', isUnavailable: true }),
      'pause.dispatch'({ runId }, _, client) {
        opened = new Set(started);
        return client.workflow.getHandle(makeWorkflowId('T1', childRunId(runId, 1))).signal('retry');
      },
    });
    assert.deepEqual(
      [result.finalResult, opened, inputsTo('pause.dispatch').length],
      ['PASSED', new Set(['T0', 'T1']), 1],
    );
  });

  it('uses up no retry for a run that says nothing about the work', async () => {
    const fakes = { 'agent.run': inTurn({ failure: 'It crashed.', isFree: true }, {}), gate: inTurn(RED, PASSED) };
    const { result, inputsTo } = await dispatch([[]], fakes);
    assert.deepEqual([result.finalResult, inputsTo('agent.run').length], ['PASSED', 3]);
  });

  it('gives the agent another round after retry', async () => {
    const fakes = { gate: inTurn(RED, RED, PASSED), 'pause.escalate': signal('retry') };
    const { result, inputsTo } = await dispatch([[]], fakes);
    assert.deepEqual([result.finalResult, inputsTo('agent.run').at(-1).number], ['PASSED', 3]);
  });

  it('lands failing work that is approved with consent, and does not call it a pass', async () => {
    const { result } = await dispatch([[]], {
      gate: () => RED,
      'pause.escalate': signal('approve'),
      'pause.consent': () => true,
      'merge.verdict': () => ({ ...LANDED, isOverride: true }),
    });
    assert.equal(result.finalResult, 'OVERRIDDEN');
  });

  it('sends a merge conflict back to the agent', async () => {
    const conflict = { kind: 'conflict', reason: 'It conflicts.' };
    const { result, steps } = await dispatch([[]], {
      'merge.stage': inTurn({ ...staged({ units: [] }), refused: [{ unit: 0, ...conflict }] }, staged),
      'merge.verdict': inTurn(conflict, LANDED),
    });
    assert.equal(result.finalResult, 'PASSED');
    assert.deepEqual(only(steps, 'agent.run', 'merge.promote'), ['agent.run', 'agent.run', 'merge.promote']);
  });

  it('does not promote work that is red once merged', async () => {
    const red = { kind: 'red', reason: 'It is red once merged.' };
    const { steps } = await dispatch([[]], {
      gate: inTurn(PASSED, RED, PASSED),
      'merge.reject': () => red,
      'merge.verdict': inTurn(red, LANDED),
    });
    const expected = ['agent.run', 'merge.reject', 'agent.run', 'merge.promote'];
    assert.deepEqual(only(steps, ...expected), expected);
  });
});
