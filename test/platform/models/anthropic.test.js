import assert from 'node:assert/strict';
import { afterEach, describe, it } from 'mocha';
import { readSentinelDialect } from '../../../platform/config/dialects.js';
import { resolveConfig } from '../../../platform/config/resolve-config.js';
import { resolveTiers } from '../../../platform/config/tiers.js';
import { createMasker } from '../../../platform/secrets/masker.js';
import { closeStandIns, connect } from '../../support/model-calls.js';

const resolveCloudTier = (tier2, planned) =>
  resolveTiers(resolveConfig([readSentinelDialect('sentinel.yml', { tier2 })]).config, { tier2: planned })[1].fixer;
const listLimits = ({ requests }) => requests.map(({ body }) => [body.output_config?.effort, body.max_tokens]);

describe('a call to Claude', () => {
  afterEach(closeStandIns);

  it("sets the tier's effort, and leaves room for thinking", async () => {
    for (const [effort, expected] of [
      [undefined, ['medium', 32_000]],
      ['low', ['low', 24_000]],
      ['max', ['max', 64_000]],
    ]) {
      const { complete, server } = await connect('anthropic', '', { settings: resolveCloudTier({ effort }) });
      await complete();
      assert.deepEqual(listLimits(server), [expected]);
    }
    assert.throws(() => resolveCloudTier({ effort: 'lots' }), /tier2\.effort/);
  });

  it('is made again with no effort for a model that knows none', async () => {
    const { complete, server } = await connect('anthropic', [{ error: 'no_effort' }, 'done']);
    assert.equal((await complete()).text, 'done');
    assert.deepEqual(listLimits(server), [
      ['medium', 32_000],
      [undefined, 16_000],
    ]);
  });

  it('names the setting when the effort that is refused was asked for', async () => {
    const { complete, server } = await connect('anthropic', { error: 'no_effort' }, { settings: { effort: 'high' } });
    await assert.rejects(complete(), { kind: 'unavailable', message: /Change or remove tier9\.effort/ });
    assert.equal(server.requests.length, 1);
  });

  it('keeps thinking out of the reply and in the count', async () => {
    const usage = { input_tokens: 100, output_tokens: 5000 };
    const { complete } = await connect('anthropic', { thinking: 'Let me see.', text: 'done', usage });
    assert.deepEqual(await complete(), { text: 'done', usage, stop: 'complete' });
  });

  it('is charged for hidden thinking when the stream breaks off before the count', async () => {
    const { complete } = await connect('anthropic', [{ error: 'in_stream' }, { error: 'in_stream', thinking: '' }]);
    const plain = await complete().catch((error) => error);
    const thoughtful = await complete().catch((error) => error);
    assert.equal(thoughtful.usage.output_tokens - plain.usage.output_tokens, 2000);
  });

  it('names the plan when it is the plan that names a retired model', async () => {
    const settings = resolveCloudTier({ model: 'claude-sonnet-5-5' }, 'claude-sonnet-4-20250514');
    const { complete } = await connect('anthropic', '', { settings });
    await assert.rejects(complete(), { message: /retired on 2026-06-15\. Set tier2_model in execution_plan\.json to/ });
  });
});

describe('ANTHROPIC_CUSTOM_HEADERS', () => {
  afterEach(closeStandIns);
  const env = { ANTHROPIC_CUSTOM_HEADERS: 'Anthropic-Workspace-Id: wrkspc_dummy01\r\n\nX-Gate:Token dummy:gate-42' };

  it('is sent with calls and checks', async () => {
    const { complete, check, server } = await connect('anthropic', '', { env });
    await Promise.all([complete(), check()]);
    for (const { headers } of [server.requests[0], server.probes[0]]) {
      const sent = [headers['anthropic-workspace-id'], headers['x-gate'], headers['x-api-key']];
      assert.deepEqual(sent, ['wrkspc_dummy01', 'Token dummy:gate-42', 'dummy-key']);
    }
  });

  it('may hold the login, in place of a key or over it', async () => {
    for (const key of ['', 'dummy-key']) {
      const own = { ANTHROPIC_API_KEY: key, ANTHROPIC_CUSTOM_HEADERS: 'X-Api-Key: dummy-own' };
      const { complete, server } = await connect('anthropic', '', { env: own });
      await complete();
      assert.equal(server.requests[0].headers['x-api-key'], 'dummy-own');
    }
  });

  it('has values that no error or output shows', async () => {
    const echo = { status: 403, body: { error: { message: 'dummy:gate-42 may not use wrkspc_dummy01' } } };
    const { complete } = await connect('anthropic', echo, { env });
    await assert.rejects(complete(), { message: /"ANTHROPIC_CUSTOM_HEADERS may not use ANTHROPIC_CUSTOM_HEADERS"/ });
    assert.match(createMasker(env).mask('dummy:gate-42 in wrkspc_dummy01'), /^MASKED_SECRET_\w+ in MASKED_SECRET_\w+$/);
    const broken = await connect('anthropic', '', { env: { ANTHROPIC_CUSTOM_HEADERS: 'x-gate: dummy→42' } });
    await assert.rejects(broken.complete(), { message: /^ANTHROPIC_CUSTOM_HEADERS holds a line(?!.*dummy)/ });
  });
});
