import assert from 'node:assert/strict';
import { afterEach, describe, it } from 'mocha';
import { MustWait } from '../../../features/journal/index.js';
import { callModel, Outage } from '../../../features/model-calls/index.js';
import { createMasker } from '../../../platform/secrets/masker.js';
import { tempFolder } from '../../support/folders.js';
import { closeStandIns, connect, PROMPT } from '../../support/model-calls.js';

/** `ask` does what the workflow does, but only adds up the pauses. */
async function prepare(script, given, changes) {
  const { server, settings, env } = await connect('anthropic', script, given);
  const kept = new Map();
  const lines = [];
  const pauses = [];
  const run = {
    env,
    folder: tempFolder(),
    masker: createMasker(env),
    signal: new AbortController().signal,
    costLimitUsd: 2,
    isLastTry: false,
    keep: async (name, value) => void kept.set(name, value),
    recall: async (name) => kept.get(name),
    report: async (_kind, text) => void lines.push(text),
    ...changes,
  };
  const call = { name: 'answer', label: 'Tier 2', announcement: 'asking Claude', settings, prompt: PROMPT };
  const ask = () =>
    callModel(run, call).catch((error) => {
      if (!(error instanceof MustWait)) throw error;
      pauses.push(error.leastPauseMs / 1000);
      return ask();
    });
  return { server, lines, pauses, ask };
}

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

describe('a model call', () => {
  afterEach(closeStandIns);

  for (const error of ['overloaded', 'in_stream']) {
    it(`rides out two minutes of overload (${error}), even on its step's last try`, async () => {
      const { ask, pauses } = await prepare(() => (sum(pauses) < 120 ? { error } : 'done'), {}, { isLastTry: true });
      assert.equal((await ask()).reply.text, 'done');
      assert.deepEqual(pauses, [1, 1, 2, 4, 8, 16, 30, 30, 30]);
    });
  }

  it('gives up on an overload that lasts', async () => {
    const { ask, pauses } = await prepare({ error: 'overloaded' });
    assert.match((await ask()).problem, /Overloaded/);
    assert.equal(sum(pauses), 152);
  });

  it('waits as long as the server asks, up to two minutes', async () => {
    const limited = (seconds) => ({ status: 429, headers: { 'retry-after': seconds }, body: {} });
    const { ask, pauses } = await prepare([limited('45'), limited('600')]);
    assert.equal((await ask()).kind, 'transient');
    assert.deepEqual(pauses, [45]);
  });

  it("leaves any other outage to its step's few tries", async () => {
    await assert.rejects((await prepare({ error: 'server_error' })).ask(), Outage);
  });

  it('is announced only if it is made', async () => {
    const made = await prepare('done');
    await made.ask();
    assert.deepEqual(made.lines, ['asking Claude']);
    const keyless = await prepare('done', { env: { ANTHROPIC_API_KEY: '' } });
    assert.match((await keyless.ask()).problem, /ANTHROPIC_API_KEY is not set/);
    assert.deepEqual([keyless.lines, keyless.server.requests], [[], []]);
  });

  it('is not made when its thinking would pass the cost limit', async () => {
    const settings = { model: 'claude-sonnet-5-5' };
    const limit = { costLimitUsd: 0.05 };
    assert.equal((await (await prepare('done', { settings }, limit)).ask()).reply.text, 'done');
    const thorough = await prepare('done', { settings: { ...settings, effort: 'high' } }, limit);
    assert.match((await thorough.ask()).problem, /cost limit/);
    assert.deepEqual([thorough.lines, thorough.server.requests], [[], []]);
  });
});
