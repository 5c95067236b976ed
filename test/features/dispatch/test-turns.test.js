import assert from 'node:assert/strict';
import { setImmediate as tick } from 'node:timers/promises';
import { describe, it } from 'mocha';
import { TestTurns, TurnQueue } from '../../../features/dispatch/index.js';
import { MustWait } from '../../../features/journal/index.js';

const gate = (failing, more) => ({
  name: 'test',
  status: failing.length > 0 ? 'failed' : 'passed',
  tests: {},
  failing,
  excused: [],
  ...more,
});

/** `play(suites)` gives each its turn at once. A suite gets the number of others that are running, and `isInDoubt`. */
function openTurns() {
  const turns = new TestTurns(new TurnQueue(4, () => {}), 4);
  const seen = { runs: 0, clashes: 0, mostAtOnce: 0 };
  let running = 0;
  async function attend(waiter, suite) {
    const run = async (isInDoubt) => {
      const others = running++;
      Object.assign(seen, { runs: seen.runs + 1, mostAtOnce: Math.max(seen.mostAtOnce, running) });
      await tick();
      running--;
      return { result: suite(others, isInDoubt) };
    };
    for (; ; await tick()) {
      try {
        return (
          await turns.take({
            waiter,
            run,
            needsSolitude: suite.needsSolitude,
            onDoubt() {},
            onClash: () => seen.clashes++,
          })
        ).result.status;
      } catch (error) {
        if (!(error instanceof MustWait)) throw error;
      }
    }
  }
  return { turns, seen, play: (...suites) => Promise.all(suites.map((suite, at) => attend(`T${at}`, suite))) };
}

describe('the turns of test gates', () => {
  const green = () => gate([]);
  const bindsPort = (others) => gate(others > 0 ? ['serves'] : []);

  it('run suites that do not clash side by side, once each', async () => {
    const { seen, play } = openTurns();
    await play(green, green, green);
    assert.deepEqual(seen, { runs: 3, clashes: 0, mostAtOnce: 3 });
  });

  it('blame nobody for a port that is taken, and then run one suite at a time', async () => {
    const { seen, play } = openTurns();
    assert.deepEqual(await play(bindsPort, bindsPort, bindsPort), ['passed', 'passed', 'passed']);
    Object.assign(seen, { runs: 0, mostAtOnce: 0 });
    await play(bindsPort, bindsPort);
    assert.deepEqual(seen, { runs: 2, clashes: 1, mostAtOnce: 1 });
  });

  it('give a proof gate no company, since a taken port would pass for a test that noticed', async () => {
    const { seen, play } = openTurns();
    const vacuous = () => Object.assign((others) => gate(others > 0 ? [] : ['unchecked']), { needsSolitude: true });
    assert.deepEqual(await play(green, vacuous(), vacuous()), ['passed', 'failed', 'failed']);
    assert.deepEqual(seen, { runs: 3, clashes: 0, mostAtOnce: 1 });
  });

  it('keep a failure that is there alone too, and stay side by side', async () => {
    const { seen, play } = openTurns();
    assert.deepEqual(await play(green, () => gate(['adds'])), ['passed', 'failed']);
    assert.deepEqual([seen.runs, seen.clashes], [3, 0]);
  });

  it('take an old failure for no clash, and run it alone only until it is known', async () => {
    const { seen, play } = openTurns();
    const old = (_, isInDoubt) =>
      isInDoubt(gate(['old'])) ? gate(['old']) : gate([], { excused: ['old'], old: ['old'] });
    assert.deepEqual(await play(old, old), ['passed', 'passed']);
    await play(old, old);
    assert.deepEqual([seen.runs, seen.clashes], [6, 0]);
  });
});
