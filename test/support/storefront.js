// A project of an ordinary size, with a real run of each kind that the dashboard has to explain.
import { startAnthropicStandIn } from './model-servers.js';
import { tempFolder } from './folders.js';
import { createProject } from './project.js';
import { BROKEN, cart, NO_FIXERS, replyWith } from './shop.js';

export const MARKUP = '<img src=x onerror="window.ran=1"><script>window.ran=1</script>';

const TASKS = `# Tasks

- [x] T1 Add \`tax\` in \`src/tax.js\`
- [x] T2 Add \`discount\`, \`isExpired\` and \`refund\` in \`src/coupons.js\`
- [x] T3 [US7] Quote the postage by weight in \`src/Postage.js\`
- [x] T4 Add up a cart in \`src/cart.js\`
- [x] T5 Write the guide in \`docs/guide.md\`
- [ ] T6 Print the receipt in \`src/receipt.js\`
`;

const testFile = (imports, ...tests) =>
  `import assert from 'node:assert/strict';\nimport { test } from 'node:test';\n${imports}\n\n${tests.join('\n')}\n`;

const TAX = {
  'src/tax.js': 'export function tax(price) {\n  return price * 0.25;\n}\n',
  'test/tax.test.js': testFile(
    "import { tax } from '../src/tax.js';",
    "test('a quarter is tax', () => assert.equal(tax(8), 2));",
  ),
};

const COUPONS = {
  'src/coupons.js': `export function discount(price, coupon) {
  return price - (price * coupon.percent) / 100;
}

export function isExpired(coupon, today) {
  return coupon.until < today;
}

export function describeCoupon(coupon) {
  return \`\${coupon.percent}% off\`;
}
`,
  'test/coupons.test.js': testFile(
    "import { discount, isExpired } from '../src/coupons.js';",
    "test('takes off a tenth', () => assert.equal(discount(50, { percent: 10 }), 45));",
    "test('knows an old coupon', () => void isExpired({ until: 1 }, 2));",
  ),
};

/** The first of 41 tests fails, so the end of the output is about others. */
const POSTAGE = {
  'src/Postage.js': `// ${MARKUP}\nexport function postage(kilos) {\n  return kilos * 2;\n}\n`,
  'test/postage.test.js': testFile(
    "import { postage } from '../src/Postage.js';",
    `test('an empty parcel costs the minimum', () => assert.equal(postage(0), 1, 'No minimum ${MARKUP}'));`,
    'for (let kilos = 1; kilos <= 40; kilos++) test(`weighs ${kilos}`, () => assert.equal(postage(kilos), kilos * 2));',
  ),
};

const CART_TEST = testFile(
  "import { count, total } from '../src/cart.js';",
  "test('counts the items', () => assert.equal(count([2, 3, 4]), 3));",
  "test('adds the prices', () => assert.equal(total([2, 3, 4]), 9));",
);

const CONFIG = { gates: { test: 'node --test' }, ...NO_FIXERS };

/** Each task's work lies on the same commit, and is taken away after its run. Returns the manifests by task. */
export async function runStorefront() {
  const marker = JSON.stringify(`${tempFolder()}/has-run`);
  const shop = createProject({
    config: { ...CONFIG, tier2: { adversarial: false } },
    committed: { 'package.json': '{ "type": "module" }\n', 'tasks.md': TASKS },
  });
  const runs = {};
  const judge = async (id, code, work, options) => {
    shop.write(work);
    runs[id] = await shop.expect(code, ['start', '--task', id, '--base', 'HEAD'], options);
    shop.write(Object.fromEntries(Object.keys(work).map((file) => [file, null])));
  };

  await judge('T2', 1, COUPONS);
  await judge('T3', 1, POSTAGE);

  // Its reply also rewrites `count`, which the failing test does not run.
  const cloud = await startAnthropicStandIn({
    text: replyWith(cart({ count: '[...prices].length' })),
    usage: { input_tokens: 12_000, output_tokens: 600 },
  });
  const env = { ANTHROPIC_BASE_URL: cloud.url, ANTHROPIC_API_KEY: 'sk-ant-dummy-0123456789abcdefghij' };
  await judge('T4', 0, { 'src/cart.js': BROKEN, 'test/cart.test.js': CART_TEST }, { env }).finally(() => cloud.close());

  shop.commit({
    'test/stock.test.js': testFile(
      "import fs from 'node:fs';",
      "test('ships abroad', () => assert.fail('not yet'));",
      `test('reserves stock', () => {\n  const hasRun = fs.existsSync(${marker});\n  fs.writeFileSync(${marker}, '');\n  assert.ok(hasRun);\n});`,
    ),
  });
  await judge('T1', 0, TAX);

  shop.commit({
    'test/stock.test.js': null,
    'src/Wishlist.js': 'export const wishes = [];\n// TODO: keep the wishes between visits\n',
  });
  shop.configure({ gates: { test: false }, ...NO_FIXERS });
  runs.review = await shop.expect(0, ['review']);
  return { ...shop, runs };
}
