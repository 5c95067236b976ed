import assert from 'node:assert/strict';
import { afterEach, describe, it } from 'mocha';
import { readSentinelDialect } from '../../../platform/config/dialects.js';
import { resolveConfig } from '../../../platform/config/resolve-config.js';
import { resolveTiers } from '../../../platform/config/tiers.js';
import { closeStandIns, connect } from '../../support/model-calls.js';

async function readSentBody(given) {
  const { complete, server } = await connect('ollama', '', given);
  await complete();
  return server.requests[0].body;
}

describe('a call to Ollama', () => {
  afterEach(closeStandIns);

  it('switches thinking off, unless the tier asks for it', async () => {
    for (const [think, sent] of [
      [undefined, false],
      [true, true],
      ['high', 'high'],
    ]) {
      const [{ fixer }] = resolveTiers(
        resolveConfig([readSentinelDialect('sentinel.yml', { tier1: { think } })]).config,
      );
      assert.equal((await readSentBody({ settings: fixer })).think, sent);
    }
  });

  it('asks gpt-oss, which cannot stop, to think little, whatever it is called', async () => {
    const models = [{ name: 'coder', details: { family: 'gptoss' } }];
    assert.equal((await readSentBody({ options: { models } })).think, 'low');
    assert.equal((await readSentBody({ settings: { model: 'gpt-oss:20b', think: false } })).think, 'low');
  });

  it('names the setting when a model cannot think', async () => {
    const options = { models: [{ name: 'coder', capabilities: ['completion'] }] };
    const { complete, check } = await connect(
      'ollama',
      { error: 'cannot_think' },
      { options, settings: { think: true } },
    );
    await assert.rejects(complete(), { kind: 'unavailable', message: /remove tier9\.think/ });
    assert.match(await check(), /cannot think\. Remove tier9\.think/);
  });

  it('keeps thinking out of the reply, and says when it used up the room or the time', async () => {
    const thinking = 'Let me see.';
    const { complete, settings } = await connect('ollama', [
      { thinking, text: 'done' },
      { thinking, stop: 'cut_off' },
      { thinking, error: 'stalls' },
    ]);
    assert.equal((await complete()).text, 'done');
    await assert.rejects(complete(), { kind: 'timeout', message: /no room.*tier9\.model to a model that can stop/ });
    await assert.rejects(complete({ settings: { ...settings, think: true, timeout_seconds: 1 } }), {
      kind: 'timeout',
      message: /timeout_seconds.*tier9\.think to false/,
    });
  });

  it('gives up on a model that does not fit in memory, wherever the message says so', async () => {
    const error = `llama-server process has terminated: ${'loading tensors; '.repeat(30)}failed to allocate a buffer`;
    const inStream = {
      status: 200,
      headers: { 'content-type': 'application/x-ndjson' },
      body: `${JSON.stringify({ error })}\n`,
    };
    for (const step of [{ error: 'load_failed' }, { status: 500, body: { error } }, inStream]) {
      const { complete } = await connect('ollama', step);
      await assert.rejects(complete(), {
        kind: 'unavailable',
        message: /not fit in memory.*tier9\.model.*tier9\.context_tokens/,
      });
    }
  });

  it('leaves a loaded model as it is, unless its context is too small', async () => {
    for (const [name, size, sent] of [
      ['coder:latest', 32_768, 32_768],
      ['coder:latest', 4096, 16_384],
      ['other', 32_768, 16_384],
    ]) {
      const { options, shift, truncate } = await readSentBody({
        options: { loaded: [{ name, context_length: size }] },
      });
      assert.deepEqual([options.num_ctx, options.num_predict, shift, truncate], [sent, 6553, undefined, false]);
    }
  });

  it('takes no reply for which the start of the prompt had to go', async () => {
    const call = async (tokens, options) =>
      (
        await connect('ollama', { text: 'x', usage: { input_tokens: tokens, output_tokens: 2000 } }, { options })
      ).complete();
    await assert.rejects(call(15_000), { kind: 'too_long', message: /17000 tokens of 16384/ });
    await assert.rejects(call(7000, { contextLength: 8192 }), { kind: 'too_long', message: /9000 tokens of 8192/ });
    assert.equal((await call(7000)).stop, 'complete');
    assert.equal((await call(15_000, { loaded: [{ name: 'coder', context_length: 32_768 }] })).stop, 'complete');
  });

  it('names an installed model that would serve in place of a missing one', async () => {
    const unfit = [
      { name: 'nomic-embed-code', size: 90 },
      { name: 'vectors', size: 90, capabilities: ['embedding'] },
      { name: 'coder:cloud', size: 90, remote_host: 'https://ollama.com' },
    ];
    const general = [
      { name: 'small', size: 1 },
      { name: 'large', size: 50 },
    ];
    for (const [models, advice] of [
      [unfit, /, or change tier9\.model\.$/],
      [[...unfit, ...general], /set tier9\.model to large, which is installed/],
      [[...general, { name: 'qwen2.5-coder:7b', size: 5 }], /to qwen2\.5-coder:7b, which/],
    ]) {
      const { complete, check } = await connect('ollama', '', { options: { models } });
      await assert.rejects(complete(), { kind: 'unavailable', message: advice });
      assert.match(await check(), advice);
    }
  });
});
