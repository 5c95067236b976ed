// Two checkout workers and one model worker, each with a home of its own, on one server behind TLS and an API key.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client, Connection } from '@temporalio/client';
import { stringsOf } from '../support/history.js';
import { startAnthropicStandIn } from '../support/model-servers.js';
import { eventually, stopHomes, tempHome } from '../support/runtime.js';
import { BROKEN, createShop, FIXED, replyWith, START } from '../support/shop.js';
import { startTlsFront } from '../support/tls-front.js';

const PAYLOAD_KEY = 'dummy-'.repeat(6);
const MODEL_KEY = 'dummy-of-the-model-host';
const CONFIG = {
  tier1: { provider: 'anthropic', queue: 'gpus' },
  tier2: { enabled: false },
  gates: { test: 'test -z "$SENTINEL_PAYLOAD_KEY" && node --test' },
};

describe('more than one machine', () => {
  const calls = { open: 0, most: 0, isStalling: false };
  let address, front, model, modelWorker, hosts, env;

  before(async () => {
    ({ address } = JSON.parse((await tempHome().sentinel(['up', '--json'])).stdout));
    front = await startTlsFront(address, 'dummy-api-key');
    env = { ...front.env, SENTINEL_PAYLOAD_KEY: PAYLOAD_KEY };
    hosts = [tempHome(), tempHome()];
    model = await startAnthropicStandIn(async () => {
      if (calls.isStalling) return { error: 'hang' };
      calls.most = Math.max(calls.most, ++calls.open);
      await sleep(2000);
      calls.open--;
      return replyWith(FIXED);
    });
    modelWorker = tempHome().sentinel(['worker', '--role', 'models', '--queue', 'gpus', '--concurrency', '1'], {
      env: { ...env, ANTHROPIC_BASE_URL: model.url, ANTHROPIC_API_KEY: MODEL_KEY },
    });
    await Promise.race([once(modelWorker.stdout, 'data'), modelWorker.then(({ stderr }) => assert.fail(stderr))]);
    await Promise.all(hosts.map((host) => host.sentinel(['up'], { env })));
  });

  after(async () => {
    modelWorker?.kill('SIGKILL');
    front?.close();
    await stopHomes();
    await model?.close();
  });

  const start = (code, host, more = {}) =>
    createShop(BROKEN, CONFIG).expect(code, START, { env: { ...env, ...host.env, ...more } });

  it("repairs both checkouts on their own queues, with the model host's key, a call at a time and no source in history", async () => {
    const manifests = await Promise.all(hosts.map((host) => start(0, host)));
    assert.deepEqual([manifests[0].tier_used, manifests[1].tier_used, calls.most], [1, 1, 1]);
    assert.ok(manifests[0].cost_usd > 0);
    assert.deepEqual(
      model.requests.map(({ headers }) => headers['x-api-key']),
      [MODEL_KEY, MODEL_KEY],
    );

    const connection = await Connection.connect({ address });
    const runs = [];
    const client = new Client({ connection });
    for await (const run of client.workflow.list()) {
      const { events } = await client.workflow.getHandle(run.workflowId, run.runId).fetchHistory();
      runs.push({ ...run, text: stringsOf(events).join('\n') });
    }
    await connection.close();
    const queuesOf = (type) => new Set(runs.filter((run) => run.type === type).map(({ taskQueue }) => taskQueue));
    assert.deepEqual([queuesOf('verifyWork').size, queuesOf('callSharedModel').size], [2, 1]);
    assert.ok(model.requests[0].prompt.includes('sum + price'));
    for (const { text } of runs) assert.doesNotMatch(text, /sum \+ price|dummy-/);
  });

  it('refuses a wrong API key, and a queue with no payload key', async () => {
    assert.match((await start(4, tempHome(), { TEMPORAL_API_KEY: 'wrong' })).reason, /Cannot use Temporal at/);
    const manifest = await start(1, hosts[0], { SENTINEL_PAYLOAD_KEY: '' });
    assert.match(JSON.stringify(manifest), /A shared queue needs SENTINEL_PAYLOAD_KEY/);
  });

  it('reports a model worker that has another key, or that dies during a call', async () => {
    calls.isStalling = true;
    const earlier = model.requests.length;
    const runs = [start(1, hosts[0], { SENTINEL_PAYLOAD_KEY: 'other-'.repeat(6) }), start(1, hosts[1])];
    await eventually('the call', () => model.requests.length > earlier);
    modelWorker.kill('SIGKILL');
    for (const manifest of await Promise.all(runs)) {
      assert.match(JSON.stringify(manifest), /No worker serves the queue gpus/);
    }
    assert.equal(model.requests.length, earlier + 1);
  });
});
