import assert from 'node:assert/strict';
import { afterEach, describe, it } from 'mocha';
import { openAiEndpoint } from '../../../platform/models/openai-endpoint.js';
import { closeStandIns, connect, PROMPT } from '../../support/model-calls.js';

const USAGE = { input_tokens: 100, output_tokens: 20 };

function failsWith(provider, title, step, expected) {
  it(`reports ${title} as ${expected.kind}, and does not retry`, async () => {
    const { complete, server } = await connect(provider, step);
    await assert.rejects(complete(), { name: 'ModelError', ...expected });
    assert.equal(server.requests.length, 1);
  });
}

function behavesLikeAProvider(provider) {
  afterEach(closeStandIns);

  it('joins a streamed reply and reports its usage', async () => {
    const text = 'é😀 a long reply\n'.repeat(20);
    const { complete, server } = await connect(provider, text);
    assert.deepEqual(await complete(), { text, usage: USAGE, stop: 'complete' });
    assert.equal(server.requests[0].prompt, 'You fix bugs.\nFix it.');
  });

  it('accepts one JSON body in place of a stream', async () => {
    const { complete } = await connect(provider, { text: 'done', single: true });
    assert.deepEqual(await complete(), { text: 'done', usage: USAGE, stop: 'complete' });
  });

  it('says when a reply was cut off', async () => {
    const { complete } = await connect(provider, { text: 'def', stop: 'cut_off' });
    assert.equal((await complete()).stop, 'cut_off');
  });

  it('estimates the usage that a server leaves out', async () => {
    const { complete } = await connect(provider, { text: 'done', usage: {}, single: true });
    const { usage } = await complete();
    assert.ok(usage.input_tokens > 0 && usage.output_tokens > 0);
  });

  failsWith(provider, 'a missing model', { error: 'missing_model' }, { kind: 'unavailable', message: /tier9\.model/ });
  failsWith(provider, 'a long prompt', { error: 'too_long' }, { kind: 'too_long', message: /tier9\.context_tokens/ });
  failsWith(provider, 'a server error', { error: 'server_error' }, { kind: 'transient' });
  failsWith(provider, 'an error inside a stream', { error: 'in_stream' }, { kind: 'transient' });
  failsWith(provider, 'a dropped connection', { error: 'dropped' }, { kind: 'transient' });

  it('gives up on a stream that stalls midway', async () => {
    const { complete } = await connect(provider, { error: 'stalls' }, { settings: { timeout_seconds: 0.5 } });
    await assert.rejects(complete(), { kind: 'timeout' });
  });

  failsWith(
    provider,
    "a proxy's error page",
    { status: 503, body: '<h1>No such host</h1>' },
    { kind: 'transient', isOverload: false },
  );
  failsWith(
    provider,
    'a redirect',
    { status: 307, headers: { location: '/elsewhere' }, body: '' },
    { kind: 'unavailable' },
  );

  it('says how to fix an unreachable server', async () => {
    const { complete, check } = await connect(provider, '');
    await closeStandIns();
    await assert.rejects(complete(), { kind: 'unavailable', message: /unreachable \(connect ECONNREFUSED/ });
    assert.match(await check(), /OLLAMA_HOST|ANTHROPIC_BASE_URL|OPENAI_BASE_URL/);
  });

  it('sends the key that the config names, and calls nobody without it', async () => {
    const settings = { api_key_env: 'GPU_BOX' };
    const { complete, server } = await connect(provider, '', { settings, env: { GPU_BOX: ' dummy-named\n' } });
    await complete();
    const { authorization, 'x-api-key': key } = server.requests[0].headers;
    assert.equal(key ?? authorization.replace('Bearer ', ''), 'dummy-named');
    const keyless = await connect(provider, '', { settings });
    await assert.rejects(keyless.complete(), { kind: 'unavailable', message: /GPU_BOX is not set/ });
    assert.deepEqual(keyless.server.requests, []);
  });

  it('stops at the time limit, and names the setting', async () => {
    const { complete } = await connect(provider, { error: 'hang' }, { settings: { timeout_seconds: 0.2 } });
    await assert.rejects(complete(), { kind: 'timeout', message: /tier9\.timeout_seconds/ });
  });

  it('throws the reason for a cancellation', async () => {
    const controller = new AbortController();
    const { complete } = await connect(provider, () => (controller.abort(new Error('cancelled')), { error: 'hang' }));
    await assert.rejects(complete({ signal: controller.signal }), { name: 'Error', message: 'cancelled' });
  });

  it('checks the model without calling it, also on a server that does not describe models', async () => {
    for (const bare of [false, true]) {
      const present = await connect(provider, '', { options: { models: ['coder'], bare } });
      assert.equal(await present.check(), undefined);
      assert.equal(present.server.requests.length, 0);
      const absent = await connect(provider, '', { options: { models: ['other'], bare } });
      assert.match(await absent.check(), /coder.*tier9\.model/);
    }
  });
}

describe('the Ollama provider', () => {
  behavesLikeAProvider('ollama');
  failsWith('ollama', 'a full queue', { error: 'queue_full' }, { kind: 'transient', isOverload: true });
  failsWith('ollama', 'a model too large to load', { error: 'out_of_memory' }, { kind: 'unavailable' });

  it('sets the context and forbids cutting the prompt', async () => {
    const { complete, server } = await connect('ollama', '', { settings: { context_tokens: 8000 } });
    await complete();
    const { options, truncate } = server.requests[0].body;
    assert.deepEqual([options.num_ctx, truncate], [8000, false]);
  });

  it('notices a server that cut the prompt anyway', async () => {
    const { complete } = await connect('ollama', { text: 'x', usage: { input_tokens: 4096, output_tokens: 1 } });
    await assert.rejects(complete({ prompt: { system: '', user: 'word '.repeat(6000) } }), { kind: 'too_long' });
  });

  it('advises a smaller context for a model that cannot hold the default', async () => {
    const { check } = await connect('ollama', '', { options: { contextLength: 8192 } });
    assert.match(await check(), /tier9\.context_tokens to 8192/);
  });

  it('sends the password in an address as a header', async () => {
    const { complete, server } = await connect('ollama', '');
    await complete({ env: { OLLAMA_HOST: server.url.replace('//', '//me:p%40ss@') } });
    assert.equal(server.requests[0].headers.authorization, `Basic ${btoa('me:p@ss')}`);
  });
});

describe('the Anthropic provider', () => {
  behavesLikeAProvider('anthropic');
  failsWith('anthropic', 'a bad key', { error: 'bad_key' }, { kind: 'unavailable', message: /ANTHROPIC_API_KEY/ });
  failsWith('anthropic', 'a rate limit', { error: 'rate_limit' }, { kind: 'transient', retryAfterMs: 1000 });
  failsWith('anthropic', 'a spend limit', { error: 'spend_limit' }, { kind: 'unavailable', message: /spend limit/ });
  failsWith('anthropic', 'an overload', { error: 'overloaded' }, { kind: 'transient', isOverload: true });

  it('says that a model is retired, and which setting to change', async () => {
    const { complete } = await connect('anthropic', '', { settings: { model: 'claude-sonnet-4-20250514' } });
    await assert.rejects(complete(), { kind: 'unavailable', message: /retired on 2026-06-15. Set tier9\.model/ });
  });

  it('reports a refusal', async () => {
    const { complete } = await connect('anthropic', { stop: 'refused' });
    assert.equal((await complete()).stop, 'refused');
  });

  it('reports what a broken stream consumed', async () => {
    const { complete } = await connect('anthropic', { error: 'in_stream' });
    await assert.rejects(complete(), ({ usage }) => usage.input_tokens === 100 && usage.output_tokens > 0);
  });

  it('sends no temperature and no prefill, and marks the part to cache', async () => {
    const { complete, server } = await connect('anthropic', { usage: { ...USAGE, cache_read_input_tokens: 50 } });
    const { usage } = await complete({ prompt: { ...PROMPT, stableLength: 3 } });
    const { temperature, messages } = server.requests[0].body;
    assert.equal(temperature, undefined);
    const cached = { type: 'text', text: 'Fix', cache_control: { type: 'ephemeral' } };
    assert.deepEqual(messages, [{ role: 'user', content: [cached, { type: 'text', text: ' it.' }] }]);
    assert.deepEqual(usage, { input_tokens: 150, output_tokens: 20, cache_read_tokens: 50, cache_write_tokens: 0 });
  });

  it("takes nothing from the worker's own environment", async () => {
    const own = { ANTHROPIC_API_KEY: 'dummy-worker-key', ANTHROPIC_CUSTOM_HEADERS: 'x-worker: yes' };
    Object.assign(process.env, own);
    try {
      const keyless = await connect('anthropic', '', { env: { ANTHROPIC_API_KEY: '' } });
      await assert.rejects(keyless.complete(), { kind: 'unavailable', message: /ANTHROPIC_API_KEY is not set/ });
      const bearer = await connect('anthropic', '', { env: { ANTHROPIC_API_KEY: '', ANTHROPIC_AUTH_TOKEN: 'dummy' } });
      await bearer.complete();
      const { headers } = bearer.server.requests[0];
      assert.deepEqual(
        [headers.authorization, headers['x-api-key'], headers['x-worker']],
        ['Bearer dummy', undefined, undefined],
      );
    } finally {
      for (const name of Object.keys(own)) delete process.env[name];
    }
  });
});

describe('the OpenAI provider', () => {
  behavesLikeAProvider('openai');
  failsWith('openai', 'a wanted key', { error: 'bad_key' }, { kind: 'unavailable', message: /tier9\.api_key_env/ });
  failsWith('openai', 'a rate limit', { error: 'rate_limit' }, { kind: 'transient', retryAfterMs: 1000 });
  failsWith('openai', 'an empty account', { error: 'spend_limit' }, { kind: 'unavailable', message: /add credit/ });
  failsWith('openai', 'an answer with no reply', { status: 200, body: { ok: true } }, { kind: 'transient' });
  const streamOf = (body) => ({ status: 200, headers: { 'content-type': 'text/event-stream' }, body });
  failsWith('openai', 'a stream with no end', streamOf('data: {"choices":[{"delta":{"content":"a"}}]}\n\n'), {
    kind: 'transient',
  });
  failsWith(
    'openai',
    'a full context inside a stream',
    streamOf('data: {"error":{"message":"Context size has been exceeded."}}\n\n'),
    { kind: 'too_long' },
  );

  const endpointOf = (changes, env) => openAiEndpoint({ provider: 'openai', configKey: 'tier9', ...changes }, env);

  it("keeps OPENAI_API_KEY for OpenAI's own address", () => {
    const env = { OPENAI_API_KEY: 'dummy' };
    for (const host of [undefined, 'https://api.openai.com/v1']) {
      assert.deepEqual(endpointOf({ host }, env).headers, { authorization: 'Bearer dummy' });
    }
    for (const host of [
      'http://api.openai.com',
      'https://api.openai.com.example',
      'https://api.openai.com:8443',
      '127.0.0.1:8080',
    ]) {
      assert.deepEqual(endpointOf({ host }, env).headers, {});
      assert.deepEqual(endpointOf({}, { ...env, OPENAI_BASE_URL: host }).headers, {});
    }
    assert.throws(() => endpointOf({}, {}), { kind: 'unavailable', message: /OPENAI_API_KEY is not set/ });
  });

  it('reads an address as people write it', () => {
    for (const host of [
      'localhost:8080',
      'http://localhost:8080/',
      'http://localhost:8080/v1/',
      'http://localhost:8080/v1/chat/completions',
    ]) {
      assert.equal(endpointOf({ host }, {}).baseURL, 'http://localhost:8080/v1');
    }
    assert.equal(endpointOf({ host: 'https://gateway.example/api/v2' }, {}).baseURL, 'https://gateway.example/api/v2');
    for (const host of ['ftp://localhost', 'http://me:secret@localhost', 'two words']) {
      assert.throws(() => endpointOf({ host }, {}), { message: /^tier9\.host is not an address/ });
    }
  });

  it("takes nothing from the worker's own environment", async () => {
    const own = { OPENAI_API_KEY: 'dummy', OPENAI_ORG_ID: 'org', OPENAI_CUSTOM_HEADERS: 'x-worker: yes' };
    Object.assign(process.env, own);
    try {
      const { complete, server } = await connect('openai', '', { env: own });
      await complete();
      const sent = Object.keys(server.requests[0].headers);
      assert.deepEqual(
        sent.filter((name) => /authorization|openai|worker/.test(name)),
        [],
      );
    } finally {
      for (const name of Object.keys(own)) delete process.env[name];
    }
  });

  it('notices a server that cut the prompt, and one whose context is small', async () => {
    const options = { models: ['coder'], contextLength: 4096 };
    const { complete, check } = await connect('openai', { usage: { input_tokens: 4096 } }, { options });
    await assert.rejects(complete({ prompt: { system: '', user: 'word '.repeat(6000) } }), { kind: 'too_long' });
    assert.match(await check(), /tier9\.context_tokens to 4096/);
  });
});
