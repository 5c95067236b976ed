import assert from 'node:assert/strict';
import { calcPrice } from '@pydantic/genai-prices';
import { execa } from 'execa';
import { describe, it } from 'mocha';
import { computeCost, estimateCost } from '../../../platform/models/cost.js';

const MILLION = { input_tokens: 1_000_000, output_tokens: 1_000_000 };
const claude = (model) => ({ provider: 'anthropic', model });
const SONNET = claude('claude-sonnet-5-5');

describe('the cost of a call', () => {
  it('follows the list price, or the configured one', () => {
    assert.equal(computeCost(SONNET, MILLION), 12);
    assert.equal(computeCost(claude('claude-haiku-4-5-20251001'), MILLION), 6);
    assert.equal(computeCost(claude('gateway/claude-fable-5-1'), MILLION), 60);
    assert.equal(computeCost({ ...SONNET, price: { input: 1, output: 2 } }, MILLION), 3);
  });

  it('rises with the size of the prompt where the list says so', () => {
    const perMillion = (tokens) =>
      (computeCost(claude('claude-haiku-5-5'), { input_tokens: tokens, output_tokens: 0 }) * 1e6) / tokens;
    assert.deepEqual(
      [50_000, 200_000].map((tokens) => perMillion(tokens).toFixed(2)),
      ['0.10', '0.50'],
    );
  });

  it("is that of the host's list for a server of OpenAI's protocol", () => {
    const listed = (model, providerId) => calcPrice(MILLION, model, { providerId }).total_price;
    assert.equal(computeCost({ provider: 'openai', model: 'gpt-5' }, MILLION), listed('gpt-5', 'openai'));
    const groq = {
      provider: 'openai',
      model: 'openai/gpt-oss-120b',
      host: 'https://api.groq.com/openai/v1',
      api_key_env: 'KEY',
    };
    assert.equal(computeCost(groq, MILLION), listed(groq.model, 'groq'));
  });

  it('is nothing for Ollama, and never nothing for an unknown model', () => {
    assert.equal(computeCost({ provider: 'ollama', model: 'any' }, MILLION), 0);
    assert.equal(computeCost(claude('constructor'), MILLION), 24);
    assert.equal(computeCost(claude('claude-sonnet-99'), MILLION), 12);
  });

  it('prices the cache apart', () => {
    assert.equal(computeCost(SONNET, { ...MILLION, cache_read_tokens: 1_000_000 }), 10.1);
    assert.equal(computeCost(SONNET, { ...MILLION, cache_write_tokens: 1_000_000 }), 12.5);
  });

  it('is estimated with the thinking that the effort brings', () => {
    const price = { input: 0, output: 1e6 };
    const estimate = (settings) => estimateCost({ ...settings, price }, { system: '', user: 'Fix it.' });
    const efforts = ['low', undefined, 'high'].map((effort) => ({ ...SONNET, effort }));
    assert.deepEqual([{ provider: 'ollama' }, ...efforts].map(estimate), [1500, 2000, 3500, 7500]);
  });

  it('loads the list only for a model that is paid for, and fetches nothing', async () => {
    const script = `
      import { createRequire } from 'node:module';
      import { computeCost } from ${JSON.stringify(new URL('../../../platform/models/cost.ts', import.meta.url))};
      globalThis.fetch = () => process.exit(1);
      for (const provider of ['ollama', 'anthropic']) {
        computeCost({ provider, model: 'any' }, { input_tokens: 1, output_tokens: 1 });
        console.log(Object.keys(createRequire(import.meta.url).cache).some((file) => file.includes('genai-prices')));
      }`;
    const { stdout } = await execa(process.execPath, ['--import=tsx', '--input-type=module', '-e', script]);
    assert.equal(stdout, 'false\ntrue');
  });
});
