import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { ACTIVITY_TYPES, fail, GREEN, idle, inTurn, listGates, PASSED, RED, useWorkflows } from './support.js';

const RUN = {
  runId: 'run',
  taskId: 'T1',
  repository: '/project',
  reportFolder: 'reports',
  gates: listGates('test'),
  tiers: [],
  challengeTimeoutSeconds: 1,
  members: [],
};
const BLOCKED = { verdict: 'blocked', files: 1, blocking: 1 };
const OVER_BUDGET = { withinBudget: false, summary: 'over budget' };
const CLOSING = ['manifest', 'closeRun'];

const tier = (level, maxIterations, more) => ({
  name: `tier${level}`,
  level,
  fixer: 'fixer',
  maxIterations,
  timeoutSeconds: 1,
  ...more,
});
const send = (signal) => (_, handle) => handle.signal(signal);
const only = (steps, pattern) => steps.filter((step) => pattern.test(step));

describe('the workflow of a run', () => {
  const play = useWorkflows();
  const verify = (run, fakes) => play('verifyWork', { ...RUN, ...run }, { ...GREEN, ...fakes });
  const awaitFailure = (story) =>
    story.then(
      () => assert.fail('The workflow did not fail.'),
      (error) => error,
    );

  it('has few activity types, with the six of the specification among them', () => {
    for (const type of ['scan', 'tier1Iteration', 'tier2Iteration', 'radius', 'cascade', 'manifest'])
      assert.ok(ACTIVITY_TYPES.includes(type), type);
    assert.ok(ACTIVITY_TYPES.length <= 20, ACTIVITY_TYPES.join());
  });

  describe('with no fixer', () => {
    const gates = listGates('compile', 'test', 'lint', 'review');
    const redAt = (red) => ({ gate: ({ name }) => (name === red ? RED : PASSED) });

    it('scans, runs each gate in its order, and passes', async () => {
      const { result, steps } = await verify({ gates });
      assert.equal(result.finalResult, 'PASSED');
      const judging = ['scan', 'gate compile', 'gate test', 'gate lint', 'gate review', 'checkout.confirm'];
      assert.deepEqual(steps, ['checkout.take', ...judging, 'radius', ...CLOSING]);
    });

    it('runs no gate after placeholders', async () => {
      const { result, steps } = await verify({}, { scan: () => BLOCKED });
      assert.deepEqual([result.finalResult, only(steps, /gate/)], ['PLACEHOLDERS', []]);
    });

    for (const [red, reached] of Object.entries({ compile: 1, test: 2, lint: 3 })) {
      it(`stops at a red ${red} gate`, async () => {
        const { result, steps } = await verify({ gates }, redAt(red));
        assert.deepEqual([result.finalResult, only(steps, /gate/).length], ['SENTINEL_FAILURE', reached]);
      });
    }

    it('fails, with a manifest, when a gate proves nothing', async () => {
      const { cause, inputsTo } = await awaitFailure(verify({}, { gate: () => ({ ...RED, verdict: 'unverifiable' }) }));
      assert.deepEqual([cause.type, inputsTo('manifest')[0].finalResult], ['Unverified', 'ERROR']);
    });

    it('names the cause when a step fails, and closes the run', async () => {
      const { steps, inputsTo } = await awaitFailure(verify({}, { scan: fail('No git.') }));
      assert.deepEqual([steps.slice(-2), inputsTo('manifest')[0].reason], [CLOSING, 'No git.']);
    });

    it('only records a run that is deferred', async () => {
      const { result, steps } = await verify({ skip: 'DEFERRED' });
      assert.deepEqual([result.finalResult, steps], ['DEFERRED', CLOSING]);
    });

    it('takes a step again after it had to wait', async () => {
      const wait = { waitsFor: 'checkout', reason: 'It is held.', failedTries: 2 };
      const { inputsTo } = await verify({}, { 'checkout.take': inTurn(wait, undefined) });
      assert.deepEqual(
        inputsTo('checkout.take').map(({ failedTries }) => failedTries),
        [undefined, 2],
      );
    });

    it('pauses for as long as a step asks', async () => {
      const times = [];
      const answer = inTurn({ waitsFor: 'lock', reason: 'It is held.', failedTries: 0, leastPauseMs: 1500 }, undefined);
      await verify({}, { 'checkout.take': () => (times.push(Date.now()), answer()) });
      assert.ok(times[1] - times[0] >= 1400);
    });

    it('judges again what was edited meanwhile', async () => {
      const edits = inTurn({ moved: 'a.js' }, GREEN['checkout.confirm']);
      const { result, inputsTo } = await verify({}, { 'checkout.confirm': edits });
      assert.deepEqual([result.finalResult, inputsTo('scan').length, inputsTo('gate').length], ['PASSED', 2, 2]);
    });

    it('gives no verdict on a file that keeps changing', async () => {
      const { cause, inputsTo } = await awaitFailure(verify({}, { 'checkout.confirm': () => ({ moved: 'a.js' }) }));
      assert.match(cause.message, /a\.js kept changing/);
      assert.equal(inputsTo('scan').length, 3);
    });

    it('gives each task of a wave a child run with its own result', async () => {
      const members = ['T1', 'T2'].map((taskId) => ({ taskId, workflowId: `wave-${taskId}` }));
      const { client } = await verify({ members }, { 'manifest.members': () => ['PASSED', 'PLACEHOLDERS'] });
      const results = await Promise.all(members.map(({ workflowId }) => client.workflow.result(workflowId)));
      assert.deepEqual(results, [{ finalResult: 'PASSED' }, { finalResult: 'PLACEHOLDERS' }]);
    });
  });

  describe('with a ladder', () => {
    const proposed = () => ({ state: 'proposed', summary: 'a.js' });
    const spent = () => ({ state: 'spent', summary: 'it changed nothing' });
    const REPAIRING = {
      ...idle('model.attempt', 'checkout.restore'),
      gate: ({ attempt }) => (attempt > 0 ? PASSED : RED),
      'attempt.prepare': () => ({ state: 'ready' }),
      tier1Iteration: proposed,
      tier2Iteration: proposed,
      'attempt.try': () => ({ state: 'accepted', summary: 'green' }),
      'attempt.write': () => ({}),
      'attempt.confirm': () => ({ state: 'green', summary: 'green' }),
    };
    const repair = (tiers, fakes) => verify({ tiers }, { ...REPAIRING, ...fakes });

    it('tries a repair aside, writes it, and tests and scans it again', async () => {
      const { result, steps } = await repair([tier(1, 5, { asksModel: true })]);
      assert.equal(result.finalResult, 'PASSED');
      assert.deepEqual(steps.slice(2, -3), [
        'gate test',
        'attempt.prepare',
        'model.attempt',
        'tier1Iteration',
        'attempt.try',
        'attempt.write',
        'gate test',
        'attempt.confirm',
        'scan',
        'checkout.confirm',
      ]);
    });

    it('gives each tier its iterations and no more, and then restores the checkout', async () => {
      const idleFixers = { tier1Iteration: spent, tierIteration: spent, tier2Iteration: spent };
      const { result, steps, inputsTo } = await repair([tier(1, 2), tier(1.5, 1), tier(2, 1)], idleFixers);
      assert.equal(result.finalResult, 'SENTINEL_FAILURE');
      assert.deepEqual(only(steps, /Iteration/), [
        'tier1Iteration',
        'tier1Iteration',
        'tierIteration',
        'tier2Iteration',
      ]);
      assert.deepEqual([inputsTo('tier2Iteration')[0].attempt, inputsTo('checkout.restore')[0].hasFailed], [4, true]);
    });

    it('leaves a tier that has reached its limit for the next', async () => {
      const prepare = ({ tier: name }) => ({ state: name === 'tier1' ? 'stopped' : 'ready' });
      const { result, steps } = await repair([tier(1, 5), tier(2, 5)], { 'attempt.prepare': prepare });
      assert.deepEqual([result.finalResult, only(steps, /Iteration/)], ['PASSED', ['tier2Iteration']]);
    });

    it('does not climb past a required tier that cannot be reached', async () => {
      const tiers = [tier(1, 5, { required: true }), tier(2, 5)];
      const { result, inputsTo } = await repair(tiers, { 'attempt.prepare': () => ({ state: 'skipped' }) });
      assert.deepEqual([result.finalResult, inputsTo('attempt.prepare').length], ['SENTINEL_FAILURE', 1]);
    });

    it('does not write an attempt that a challenger refutes', async () => {
      const { result, steps } = await repair([tier(1, 1)], {
        'attempt.try': () => ({ state: 'to_challenge', summary: 'green' }),
        'attempt.challenge': () => ({ state: 'rejected', summary: 'a counter-example fails' }),
      });
      assert.equal(result.finalResult, 'SENTINEL_FAILURE');
      assert.deepEqual(only(steps, /attempt/).slice(1), ['attempt.try', 'model.attempt', 'attempt.challenge']);
    });

    it('does not pass a repair that leaves a placeholder', async () => {
      const { result, steps } = await repair([tier(1, 1)], { scan: inTurn(GREEN.scan, BLOCKED) });
      assert.deepEqual([result.finalResult, steps.includes('checkout.restore')], ['PLACEHOLDERS', true]);
    });

    it('keeps count of the iterations when the code is edited meanwhile', async () => {
      const prepare = inTurn({ state: 'ready' }, { state: 'moved', files: 'a.js' }, { state: 'ready' });
      const { inputsTo } = await repair([tier(1, 2)], { 'attempt.prepare': prepare, tier1Iteration: spent });
      assert.deepEqual([inputsTo('scan').length, inputsTo('tier1Iteration').length], [2, 2]);
    });

    it('calls no fixer for a tool that is missing', async () => {
      const { result, steps } = await repair([tier(1, 1)], { gate: () => ({ ...RED, verdict: 'stuck' }) });
      assert.deepEqual([result.finalResult, only(steps, /attempt/)], ['SENTINEL_FAILURE', []]);
    });

    it('takes back an attempt and writes the manifest when it is cancelled', async () => {
      const cancel = (_, handle) => handle.cancel().then(proposed);
      const { cause, steps, inputsTo } = await awaitFailure(repair([tier(1, 5)], { tier1Iteration: cancel }));
      assert.deepEqual([cause.name, inputsTo('manifest')[0].finalResult], ['CancelledFailure', 'HALTED']);
      assert.deepEqual(steps.slice(-5), ['tier1Iteration', 'checkout.restore', 'radius', ...CLOSING]);
    });
  });

  describe('with a repair over budget', () => {
    const CASCADING = {
      radius: () => OVER_BUDGET,
      'radius.trace': () => 'T2',
      'checkout.recheck': () => false,
      cascade: () => 'noted on T2',
    };
    const decide = (fakes) => verify({ humanGated: true }, { ...CASCADING, ...fakes });

    it('writes the manifest before it cascades, and asks nobody in auto mode', async () => {
      const { result, steps } = await verify({}, CASCADING);
      assert.equal(result.finalResult, 'PASSED_WITH_CASCADE');
      assert.deepEqual(steps.slice(-5), ['radius.trace', 'manifest', 'cascade', ...CLOSING]);
    });

    it('stays paused after review, and cascades after approve', async () => {
      const { result, steps } = await decide({ 'pause.cascade': send('review'), 'pause.showDiff': send('approve') });
      assert.equal(result.finalResult, 'PASSED_WITH_CASCADE');
      const afterPause = ['pause.showDiff', 'checkout.take', 'checkout.recheck', 'manifest', 'cascade', ...CLOSING];
      assert.deepEqual(steps.slice(steps.indexOf('pause.cascade') + 1), afterPause);
    });

    it('takes no approval from before the pause, and cascades nothing after halt', async () => {
      const trace = (_, handle) => handle.signal('approve').then(() => 'T2');
      const { result, steps } = await decide({
        'radius.trace': trace,
        'pause.cascade': send('review'),
        'pause.showDiff': send('halt'),
      });
      assert.deepEqual([result.finalResult, steps.includes('cascade')], ['HALTED', false]);
    });

    it('judges again after retry, and passes a repair that was trimmed', async () => {
      const radius = inTurn(OVER_BUDGET, GREEN.radius);
      const { result, inputsTo } = await decide({ radius, 'pause.cascade': send('retry') });
      assert.deepEqual([result.finalResult, inputsTo('gate').length], ['PASSED', 2]);
    });

    it('does not let an approval pass what was broken during the pause', async () => {
      const { result, steps } = await decide({
        gate: inTurn(PASSED, RED),
        'pause.cascade': send('approve'),
        'checkout.recheck': () => true,
      });
      assert.deepEqual([result.finalResult, steps.includes('cascade')], ['SENTINEL_FAILURE', false]);
    });
  });

  describe('with a checkpoint', () => {
    const commit = (fakes) => verify({ checkpoint: true }, fakes);

    it('commits nothing that failed', async () => {
      const { result, steps } = await commit({ gate: () => RED });
      assert.deepEqual([result.finalResult, steps.includes('checkpoint')], ['SENTINEL_FAILURE', false]);
    });

    it('judges again what a git hook has altered, and then commits it', async () => {
      const { result, steps } = await commit({ checkpoint: inTurn('altered', 'committed') });
      assert.equal(result.finalResult, 'PASSED');
      assert.deepEqual(only(steps, /gate|checkpoint/), ['gate test', 'checkpoint', 'gate test', 'checkpoint']);
    });

    it('gives up on a hook that alters the work each time', async () => {
      const { cause } = await awaitFailure(commit({ checkpoint: () => 'altered' }));
      assert.match(cause.message, /changes the work at every commit/);
    });
  });
});
