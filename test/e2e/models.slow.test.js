import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { afterEach, describe, it } from 'mocha';
import { tempFolder } from '../support/folders.js';
import { historyOf } from '../support/history.js';
import { startAnthropicStandIn, startOllamaStandIn } from '../support/model-servers.js';
import { BROKEN, cart, createShop, FIXED, replyWith, START } from '../support/shop.js';

const KEY = 'sk-ant-dummy-0123456789abcdefghij';
const UNCHALLENGED = { tier2: { adversarial: false } };
const outcomesOf = ({ attempts }) => attempts.map(({ outcome }) => outcome);

describe('the ladder of models', () => {
  const servers = [];
  afterEach(() => Promise.all(servers.splice(0).map((server) => server.close())));

  /** A tier with no script has no server, or no key. */
  async function standIns({ local, cloud }) {
    const ollama = local && (await startOllamaStandIn(local));
    const anthropic = cloud && (await startAnthropicStandIn(cloud));
    servers.push(...[ollama, anthropic].filter(Boolean));
    const env = {
      ...(ollama && { OLLAMA_HOST: ollama.url }),
      ...(anthropic && { ANTHROPIC_BASE_URL: anthropic.url, ANTHROPIC_API_KEY: KEY }),
    };
    return { ollama, anthropic, env };
  }

  it('repairs on the local tier after an outage, keeps line endings, and leaves the cloud alone', async () => {
    const { anthropic, ollama, env } = await standIns({
      local: [{ error: 'queue_full' }, { error: 'in_stream' }, replyWith(FIXED)],
      cloud: 'unused',
    });
    const shop = createShop(BROKEN.replaceAll('\n', '\r\n'), {});
    const manifest = await shop.expect(0, START, { env });
    assert.equal(shop.read('src/cart.js'), FIXED.replaceAll('\n', '\r\n'));
    assert.deepEqual(
      [manifest.iterations, manifest.tokens, manifest.cost_usd],
      [{ tier1: 1, tier2: 0 }, { input: 100, output: 20 }, 0],
    );
    assert.equal(manifest.fix_reason, 'The sum began at the wrong value.');
    assert.equal(ollama.requests[0].body.model, 'qwen3-coder:30b');
    assert.deepEqual(anthropic.requests, []);
  });

  it('escalates only when the local tier is used up, charges for the cloud, and leaks no secret', async () => {
    const secret = 'ghp_0123456789abcdefghijklmnopqrstuvwxyz';
    const withSecret = (source) =>
      `const token = '${secret}';\nconsole.log(token, process.env.DATABASE_PASSWORD);\n${source}`;
    const answer = ({ prompt }) => replyWith(withSecret(FIXED).replace(secret, /token = '(\w+)'/.exec(prompt)[1]));
    const { ollama, anthropic, env } = await standIns({
      local: [replyWith(withSecret(cart({ start: '2' }))), 'I would look at the sum.'],
      cloud: [{ error: 'rate_limit' }, { error: 'overloaded' }, answer],
    });
    const shop = createShop(withSecret(BROKEN), { ...UNCHALLENGED, tier1: { max_iterations: 2 } });
    const manifest = await shop.expect(0, START, { env: { ...env, DATABASE_PASSWORD: 'correct-horse-77' } });
    assert.deepEqual([manifest.tier_used, manifest.iterations], [2, { tier1: 2, tier2: 1 }]);
    assert.equal(manifest.cost_usd, (100 * 2 + 20 * 10) / 1e6);
    assert.equal(shop.read('src/cart.js'), withSecret(FIXED));
    const [entry] = JSON.parse(shop.read('.claude/sentinel_log.json')).entries;
    assert.deepEqual(
      [entry.tier1.result, entry.tier2.result, entry.tier2.model],
      ['EXHAUSTED', 'PASSED', 'claude-sonnet-5-5'],
    );

    const { activities, text: history } = await historyOf(manifest);
    assert.deepEqual(
      activities.filter((name) => name.endsWith('Iteration')),
      ['tier1Iteration', 'tier1Iteration', 'tier2Iteration'],
    );
    const reports = path.join(shop.root, '.claude');
    const written = readdirSync(reports, { recursive: true })
      .map((name) => path.join(reports, name))
      .filter((file) => statSync(file).isFile() && !file.endsWith('.patch'))
      .map((file) => readFileSync(file, 'utf8'));
    const everything = [
      history,
      ...written,
      ...[...ollama.requests, ...anthropic.requests].map(({ prompt }) => prompt),
    ].join('\n');
    for (const value of [secret, KEY, 'correct-horse-77']) assert.ok(!everything.includes(value), value);
    assert.ok(!/reduce|node --test/.test(history), 'history holds no code and no command');
  });

  for (const [what, scripts, advice] of [
    ['is unreachable or has no key', {}, [/ollama serve/i, /ANTHROPIC_API_KEY/]],
    [
      'lacks its model',
      { local: { error: 'missing_model' }, cloud: { error: 'missing_model' } },
      [/ollama pull/, /tier2\.model/],
    ],
    [
      'stays down or has hit its spend limit',
      { local: { error: 'dropped' }, cloud: { error: 'spend_limit' } },
      [/./, /limit/],
    ],
  ]) {
    it(`skips a tier that ${what} with advice, and red tests stay a failure`, async () => {
      const { tiers, iterations, warnings } = await createShop(BROKEN, {}).expect(
        1,
        START,
        await standIns(scripts).then(({ env }) => ({ env })),
      );
      assert.deepEqual(
        [tiers.tier1.result, tiers.tier2.result, iterations],
        ['SKIPPED', 'SKIPPED', { tier1: 0, tier2: 0 }],
      );
      advice.forEach((pattern, position) => assert.match(warnings[position], pattern));
    });
  }

  it('does not say that it asks Claude when there is no key', async () => {
    const { stdout, stderr } = await createShop(BROKEN, { tier1: { enabled: false } }).sentinel(START);
    assert.match(stdout + stderr, /Tier 2 is skipped: ANTHROPIC_API_KEY is not set/);
    assert.doesNotMatch(stdout + stderr, /\bask(?:ing)? claude/i);
  });

  it('runs no probes for models that cannot be reached', async () => {
    const { stderr } = await createShop(BROKEN, {}).sentinel(START, { env: { OLLAMA_HOST: '127.0.0.1:9' } });
    assert.match(stderr, /Tier 2 is skipped/);
    assert.doesNotMatch(stderr, /what the failing tests run/);
  });

  it('does not go past a required tier that is skipped', async () => {
    const { anthropic, env } = await standIns({ cloud: replyWith(FIXED) });
    await createShop(BROKEN, { tier1: { required: true } }).expect(1, START, { env });
    assert.deepEqual(anthropic.requests, []);
  });

  it('checks the cost before each call', async () => {
    const { anthropic, env } = await standIns({
      cloud: { text: 'Hmm.', usage: { input_tokens: 450_000, output_tokens: 10_000 } },
    });
    const manifest = await createShop(BROKEN, { max_total_cost_usd: 2 }).expect(1, START, { env });
    assert.deepEqual(
      [anthropic.requests.length, manifest.cost_usd, manifest.tiers.tier2.result],
      [2, 2, 'LIMIT_REACHED'],
    );
  });

  it('counts what the review gate cost against the same limit', async () => {
    const dear = { text: '{"findings": []}', usage: { input_tokens: 450_000, output_tokens: 10_000 } };
    // The work is broken while it is being reviewed, so the ladder is climbed after the review has been paid for.
    const reviewWhileEdited = () => (shop.write({ 'src/cart.js': BROKEN }), dear);
    const { anthropic, env } = await standIns({ cloud: [reviewWhileEdited, dear] });
    const review = { min_changed_lines: 0 };
    const shop = createShop(FIXED, { max_total_cost_usd: 1, gates: { test: 'node --test', review } });
    const manifest = await shop.expect(1, START, { env });
    assert.deepEqual([anthropic.requests.length, manifest.cost_usd], [1, 1]);
    assert.match(manifest.tiers.tier2.reason, /max_total_cost_usd: 1; spent \$1/);
  });

  it('applies no reply that leaves the repository, stalls, is cut off or refuses', async () => {
    const outside = tempFolder();

    const replies = [
      ...['../escape.js', 'link/escape.js', '.git/hooks/pre-commit.js'].map((file) => replyWith(FIXED, file)),

      { error: 'hang' },
      { text: replyWith(FIXED), stop: 'cut_off' },
    ];
    const { env } = await standIns({ local: replies, cloud: { text: '', stop: 'refused' } });
    const shop = createShop(BROKEN, {
      tier1: { max_iterations: replies.length, timeout_seconds: 3 },
      tier2: { max_iterations: 1 },
    });
    symlinkSync(outside, path.join(shop.root, 'link'));
    const manifest = await shop.expect(1, START, { env });
    assert.deepEqual(manifest.iterations, { tier1: 5, tier2: 1 });
    assert.deepEqual(
      manifest.attempts.flatMap(({ files }) => files),
      [],
    );
    assert.deepEqual(readdirSync(outside), []);
    assert.ok(!shop.has('../escape.js') && !shop.has('.git/hooks/pre-commit.js'));
    assert.equal(shop.read('src/cart.js'), BROKEN);
  });

  it('keeps the code that a reply elides', async () => {
    const elided = FIXED.replace('return prices.length;', '// counted as before');
    const { env } = await standIns({ local: replyWith(elided) });
    const shop = createShop(BROKEN, {});
    await shop.expect(0, START, { env });
    assert.equal(shop.read('src/cart.js'), FIXED);
  });

  it('shows a file that is asked for, tests no patch twice, and varies after a miss', async () => {
    const wrong = replyWith(cart({ start: '2' }));
    const { ollama, env } = await standIns({ local: [wrong, wrong, 'SHOW: docs/prices.md', replyWith(FIXED)] });
    const shop = createShop(BROKEN, {}, { 'docs/prices.md': 'An empty cart is free.\n' });
    const manifest = await shop.expect(0, START, { env });
    assert.deepEqual(outcomesOf(manifest), ['rolled_back', 'refused', 'unusable', 'kept']);
    assert.match(manifest.attempts[1].why, /repeats attempt 1/);
    assert.deepEqual(
      ollama.requests.map(({ body, prompt }) => [body.options.temperature, prompt.includes('An empty cart is free.')]),
      [
        [0.3, false],
        [0.8, false],
        [0.8, false],
        [0.8, true],
      ],
    );
  });

  it('keeps an edit made while the model was thinking, and judges that instead', async () => {
    const shop = createShop(BROKEN, {});
    const mine = `// mine\n${FIXED}`;
    const editMeanwhile = () => {
      shop.write({ 'src/cart.js': mine });
      return replyWith(FIXED);
    };
    const manifest = await shop.expect(0, START, { env: (await standIns({ local: editMeanwhile })).env });
    assert.equal(shop.read('src/cart.js'), mine);
    assert.deepEqual([outcomesOf(manifest), manifest.files_changed], [['unusable'], []]);
  });

  it('rejects a repair that a counter-example refutes, feeds that back, and removes the proposed test', async () => {
    const narrow = FIXED.replace('prices.reduce', 'prices.slice(0, count(prices) > 1 ? undefined : 0).reduce');
    const counterExample = `One item is left out.\n\n\`\`\`js\nimport assert from 'node:assert/strict';\nimport { test } from 'node:test';\nimport { total } from '../src/cart.js';\n\ntest('adds one price', () => assert.equal(total([5]), 5));\n\`\`\`\n`;
    const { anthropic, env } = await standIns({
      cloud: [replyWith(narrow), counterExample, replyWith(FIXED), { error: 'bad_key' }],
    });
    const shop = createShop(BROKEN, { tier1: { enabled: false } });
    const manifest = await shop.expect(0, START, { env });
    assert.deepEqual(
      manifest.attempts.map(({ outcome, challenge }) => [outcome, challenge.result]),
      [
        ['refused', 'refuted'],
        ['kept', 'not_challenged'],
      ],
    );
    assert.match(anthropic.requests[2].prompt, /adds one price/);
    assert.match(shop.read('.claude/sentinel/TASK-003/summary.md'), /the repair was not challenged/);
    assert.deepEqual(readdirSync(path.join(shop.root, 'test')), ['cart.test.js']);
  });

  it('challenges a local repair of a high-risk file', async () => {
    const { ollama, env } = await standIns({ local: [replyWith(FIXED), 'HOLDS'] });
    const manifest = await createShop(BROKEN, { high_risk: ['src/cart.*'] }).expect(0, START, { env });
    assert.deepEqual([ollama.requests.length, manifest.attempts[0].challenge.result], [2, 'held']);
  });
});
