import assert from 'node:assert/strict';
import fc from 'fast-check';
import { describe, it } from 'mocha';
import { buildRepairPrompt } from '../../../../features/repair/prompts/repair-prompt.js';
import { promptTokens } from '../../../../platform/models/tokens.js';
import { createMasker } from '../../../../platform/secrets/masker.js';

const times = (count, write) => Array.from({ length: count }, (_, index) => write(index)).join('\n');
const failing = (name, file, detail = 'assertion failed') => ({
  command: 'run tests',
  output: '',
  report: { runner: 'any', tests: [{ id: name, name, file, status: 'failed', detail }], errors: [] },
});

async function build(files, input) {
  const { prompt, shown, suspects } = await buildRepairPrompt({
    files: Object.entries(files).map(([path, text]) => ({ path, read: async () => Buffer.from(text) })),
    root: '/repo',
    changedLines: {},
    attempts: [],
    requested: [],
    format: 'whole',
    budgetTokens: 2000,
    masker: createMasker({}),
    ...input,
  });
  return { ...prompt, shown, suspects, tokens: promptTokens(prompt) };
}

const SHOP = {
  'shop/cart.py': `from shop.tax import vat\n\n${times(300, (n) => `def filler${n}(x):\n    return x + ${n}\n`)}\ndef total(items):\n    return sum(items) + vat(items)\n`,
  'shop/tax.py': 'def vat(items):\n    return FAULT\n',
  'shop/unrelated.py': 'def lonely():\n    return 0\n',
  'tests/test_cart.py': `from shop.cart import total\n\n${times(100, (n) => `def test_other${n}():\n    assert ${n}\n`)}\ndef test_total():\n    assert total([1]) == 2\n`,
};
const TOTAL_FAILS = failing('test_total', 'tests/test_cart.py');

describe('buildRepairPrompt', () => {
  it('shows what the failing test calls, small files whole and large ones by function', async () => {
    const { user, shown } = await build(SHOP, { failure: TOTAL_FAILS });
    assert.deepEqual(
      shown.map(({ path, editable, lines }) => [path, editable, lines ? 'part' : 'whole']),
      [
        ['tests/test_cart.py', false, 'part'],
        ['shop/cart.py', true, 'part'],
        ['shop/tax.py', true, 'whole'],
      ],
    );
    assert.match(user, /shop\/cart\.py \(lines 903-904 of 904\)\n```py\ndef total\(items\):\n.*\n```/);
    assert.match(user, /Not shown from this file: `def filler299\(x\)`.*filler292\(x\)` and 292 more/);
    assert.match(user, /test_cart\.py \(read-only\).*\n```py\ndef test_total/);
    assert.doesNotMatch(user, /test_other/);
  });

  const projects = {
    JavaScript: [
      {
        'lib/cart.js': `${times(300, (n) => `exports.filler${n} = () => ${n};`)}\nconst round = (x) => FAULT;\nexports.total = function (x) {\n  return round(x);\n};\n`,
        'test/a.js': `const cart = require('../lib/cart');\ndescribe('cart', () => {\n${times(99, (n) => `  it('does ${n}', () => cart.filler${n}());`)}\n  it('adds up', () => {\n    cart.total(1);\n  });\n});\n`,
      },
      failing('cart > adds up'),
    ],
    Rust: [
      {
        'src/lib.rs': `${times(300, (n) => `fn filler${n}() {}`)}\nimpl Cart {\n    fn total(&self) -> u8 {\n        FAULT\n    }\n}\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn adds_up() {\n        assert_eq!(Cart.total(), 1);\n    }\n}\n`,
      },
      failing('tests::adds_up', undefined, "thread 'tests::adds_up' panicked at src/lib.rs:310:9"),
    ],
    Go: [
      {
        'cart/sum.go': `package cart\n${times(300, (n) => `func filler${n}() {}`)}\nfunc (c *Cart) Total() int {\n\treturn FAULT\n}\n`,
        'cart/all_test.go': 'package cart\nfunc TestAddsUp(t *testing.T) {\n\tt.Error(c.Total())\n}\n',
      },
      failing('TestAddsUp/empty', undefined, '    all_test.go:3: 0'),
    ],
    Java: [
      {
        'src/main/java/Cart.java': `class Cart {\n${times(300, (n) => `  void filler${n}() {}`)}\n  int total() {\n    return FAULT;\n  }\n}\n`,
        'src/test/java/CartTest.java':
          'class CartTest {\n  @Test\n  void addsUp() {\n    assertEquals(1, new Cart().total());\n  }\n}\n',
      },
      failing('CartTest.addsUp', undefined, '\tat CartTest.addsUp(CartTest.java:4)'),
    ],
    'a language with no grammar': [
      { 'lib/cart.rb': 'def total\n  FAULT\nend\n', 'spec/cart_spec.rb': "it 'adds' do\nend\n" },
      { command: 'rspec', output: '1 failure' },
    ],
  };
  for (const [language, [files, failure]] of Object.entries(projects)) {
    it(`finds the fault in ${language} from the test alone`, async () => {
      const { user, tokens } = await build(files, { failure });
      assert.match(user, /FAULT/);
      assert.match(user, /adds[_ ]?up['(]|'adds'/i);
      assert.ok(tokens < 1000, String(tokens));
    });
  }

  it('shows what the failing test was seen to enter, changed or not, and nothing that it only names', async () => {
    const filler = times(200, (n) => `def filler${n}(x):\n    return x + ${n}\n`);
    const files = {
      'shop/cart.py': `def total(items):\n    return RULES["vat"](items) or refund(items)\n\ndef refund(items):\n    return UNREACHED\n\n${filler}`,
      'shop/rules.py': `def by_rate(items):\n    return FAULT\n\n${filler}`,
      'tests/test_cart.py': SHOP['tests/test_cart.py'],
    };
    const functions = [
      { path: 'shop/cart.py', lines: [1, 2], failing: 1, passing: 9 },
      { path: 'shop/rules.py', lines: [1, 2], failing: 1, passing: 0 },
    ];
    const input = { failure: TOTAL_FAILS, changedLines: { 'shop/cart.py': [[1, 5]] } };
    assert.doesNotMatch((await build(files, input)).user, /FAULT/);
    const trace = async (sources) => ({ failing: 1, files: sources.map(({ path }) => path), functions });
    const { user } = await build(files, { ...input, trace });
    assert.match(user, /FAULT/);
    assert.doesNotMatch(user, /UNREACHED/);
  });

  describe('among functions that the failing test entered', () => {
    const filler = times(200, (n) => `def filler${n}(x):\n    return x + ${n}\n`);
    const traced = (text, functions, more) =>
      build(
        { 'lib.py': `${text}\n${filler}`, 'tests/test_cart.py': SHOP['tests/test_cart.py'] },
        {
          failure: TOTAL_FAILS,
          trace: async () => ({
            failing: 1,
            files: ['lib.py'],
            functions: functions.map((each) => ({ path: 'lib.py', failing: 1, ...each })),
          }),
          ...more,
        },
      );
    const findFirst = async (one, two, more) => {
      const text = 'def one():\n    return a\ndef two():\n    return b\n';
      const functions = [
        { lines: [1, 2], passing: 2, ...one },
        { lines: [3, 4], passing: 4, ...two },
      ];
      return { 1: 'one', 3: 'two' }[(await traced(text, functions, more)).suspects[0].lines[0]];
    };

    it('puts first the one that fewest passing tests enter', async () => assert.equal(await findFirst(), 'one'));

    it('prefers one with a branch that only the failing test takes', async () =>
      assert.equal(await findFirst({}, { branches: [{ failing: 1, passing: 0 }] }), 'two'));

    it('doubts one that only presents a value', async () => assert.equal(await findFirst({ isExempt: true }), 'two'));

    it('prefers the one in which a name is not defined', async () => {
      const failure = failing(
        'test_total',
        'tests/test_cart.py',
        "lib.py:4: in two\nNameError: name 'b' is not defined",
      );
      assert.equal(await findFirst({}, {}, { failure }), 'two');
    });

    it('leaves out the long docstrings of all but the first, so that more code fits', async () => {
      const documented = (name) =>
        `def ${name}():\n    """\n${times(60, (n) => `    What ${name} does in case ${n}.`)}\n    """\n    return ${name}_code\n`;
      const functions = ['one', 'two', 'three'].map((_, at) => ({ lines: [at * 64 + 1, at * 64 + 64], passing: at }));
      const { user } = await traced(['one', 'two', 'three'].map(documented).join(''), functions);
      assert.match(
        user,
        /What one does in case 59[^]*def two\(\):\n {4}return two_code\ndef three\(\):\n {4}return three/,
      );
    });
  });

  describe('after a miss on a function whose every branch the tests take', () => {
    const ask = (input, sighted) =>
      build(
        {
          'cart.py': 'def total(items):\n    """Sums."""\n    return FAULT\n',
          'tests/test_cart.py': SHOP['tests/test_cart.py'],
        },
        {
          failure: TOTAL_FAILS,
          changedLines: { 'cart.py': [[1, 3]] },
          attempts: [MISS],
          trace: async () => ({ failing: 1, files: ['cart.py'], functions: [{ ...TOTAL, ...sighted }] }),
          ...input,
        },
      );
    const TOTAL = {
      path: 'cart.py',
      symbol: 'total',
      lines: [1, 3],
      codeLines: [3, 3],
      failing: 1,
      passing: 2,
      isWhollyRun: true,
    };
    const MISS = { number: 1, outcome: 'rolled_back', why: 'FAULT stays', suspect: TOTAL };

    it('hides its code and asks for it afresh', async () => {
      const { user } = await ask();
      assert.match(user, /"""Sums\."""\n {4}\.\.\.\n[^]*def test_total[^]*Write the function `total`/);
      assert.doesNotMatch(user, /FAULT/);
    });

    for (const [reason, input, sighted] of [
      ['its code is older than the task', { changedLines: { 'cart.py': [[1, 2]] } }],
      ['the task only moved its code', { removedLines: new Set(['return FAULT']) }],
      ['a branch is not taken after all', {}, { isWhollyRun: undefined }],
      ['only two tests run it', {}, { passing: 1 }],
      ['the model is a strong one', { format: 'search-replace' }],
      ['the miss was on another function', { attempts: [{ ...MISS, suspect: { ...TOTAL, path: 'tax.py' } }] }],
      ['it has been asked for afresh before', { attempts: [{ ...MISS, isRewrite: true }] }],
    ]) {
      it(`shows its code when ${reason}`, async () => assert.match((await ask(input, sighted)).user, /return FAULT/));
    }
  });

  it('asks another question after a reply that only echoes, and the first again after two', async () => {
    const echo = (number) => ({ number, outcome: 'unusable', why: 'it changed nothing', isEcho: true });
    const ask = (attempts) => build(SHOP, { failure: TOTAL_FAILS, attempts });
    const [second, third] = [await ask([echo(1)]), await ask([echo(1), echo(2)])];
    assert.match(second.user, /Do not write the function again/);
    assert.equal(second.wantsVariety, true);
    assert.match(third.user, /the whole corrected function/);
  });

  it('follows frames and compiler spans in any dress, but not into dependencies', async () => {
    const files = {
      'my src/é.ts': times(900, (n) => `function f${n + 1}() { return 'line ${n + 1}'; }`),
      'b.ts': 'export const b = 1;\n',
    };
    const frames = [
      'at f (file:///repo/my%20src/%C3%A9.ts:700:3)',
      'my src/é.ts(700,3): error TS1',
      'File "/repo/my src/é.ts", line 700',
      ' --> ./my src/é.ts:700:3',
    ];
    for (const frame of frames) {
      const { user, shown } = await build(files, {
        failure: { command: 'x', output: `${frame}\nError at /lib/b.ts:1\nError at node_modules/x/b.ts:1` },
      });
      assert.match(user, /'line 700'/, frame);
      assert.equal(shown.length, 1);
    }
  });

  it("shows the task's changed lines when nothing else points there", async () => {
    const { user } = await build(SHOP, { failure: TOTAL_FAILS, changedLines: { 'shop/unrelated.py': [[2, 2]] } });
    assert.match(user, /def lonely/);
  });

  it('keeps to a convincing suspect, and widens the search once two attempts have failed', async () => {
    const changed = { failure: TOTAL_FAILS, changedLines: { 'shop/cart.py': [[903, 904]] } };
    const first = await build(SHOP, changed);
    assert.doesNotMatch(first.user, /FAULT/);
    assert.match(first.user, /^Called from this code: `def vat\(items\)` in shop\/tax\.py\.$/m);
    assert.equal(first.wantsVariety, undefined);

    const attempts = ['rolled_back', 'refused'].map((outcome, number) => ({ number, outcome, why: 'no' }));
    const third = await build(SHOP, { ...changed, attempts });
    assert.match(third.user, /FAULT/);
    assert.doesNotMatch(third.user, /Called from/);
    assert.equal(third.wantsVariety, true);
  });

  it("never lists a callee's signature that holds a secret", async () => {
    const files = {
      ...SHOP,
      'shop/tax.py': `def vat(items, ${'a, '.repeat(36)}password="x1y2z3w4v5u6t7s8"):\n    pass\n`,
    };
    const { user } = await build(files, { failure: TOTAL_FAILS, changedLines: { 'shop/cart.py': [[903, 904]] } });
    assert.doesNotMatch(user, /x1y|def vat/);
  });

  it('follows a call to a method whose key is a symbol', async () => {
    const source = `class Cart {\n${times(300, (n) => `  filler${n}() {}`)}\n  [kSum]() { return FAULT; }\n  total() { return this[kSum](); }\n}\n`;
    const files = { 'lib/cart.js': source, 'test/a.js': "it('adds up', () => {\n  cart.total();\n});\n" };
    assert.match((await build(files, { failure: failing('adds up', 'test/a.js') })).user, /FAULT/);
  });

  it('quotes the frame of a recursion once', async () => {
    const detail = `${'shop/tax.py:2: in vat\n    return vat(items)\n'.repeat(9)}E   ValueError: empty`;
    const { user } = await build(SHOP, { failure: failing('test_total', 'tests/test_cart.py', detail) });
    assert.match(user, /```\nshop\/tax\.py:2: in vat\n {4}return vat\(items\)\nE {3}ValueError/);
  });

  it('quotes an error once, however many tests meet it', async () => {
    const failure = failing('test_total', 'tests/test_cart.py', "NameError: name 'FAULT' is not defined");
    failure.report.tests.push({ ...failure.report.tests[0], id: 'other', name: 'test_other1' });
    const { user } = await build(SHOP, { failure });
    assert.equal(user.match(/NameError/g).length, 1);
    assert.match(user, /Also failing: test_other1\./);
    assert.doesNotMatch(user, /def test_other1/);
  });

  it("explains a compiler's missing name once, and keeps its other places", async () => {
    const error = (line) =>
      `error[E0433]: cannot find type \`Op\`\n --> a.rs:${line}:1\n${line} | Op::A\nhelp: import it\n  + use crate::Op;\n\n`;
    const output = `${error(1)}${error(2)}error: could not compile\n`;
    const { user } = await build({ 'a.rs': 'fn f() {}\n' }, { failure: { command: 'x', output } });
    assert.equal(user.match(/use crate::Op/g).length, 1);
    assert.match(user, /The same error at a\.rs:2:1\nerror: could not compile/);
  });

  it('says so when a function is too long to show, and how to edit it', async () => {
    const files = { 'a.py': `def huge():\n${times(2000, (n) => `    step(${n + 2})`)}\n` };
    const { user } = await build(files, { failure: { command: 'x', output: 'a.py:1500: Error' } });
    assert.match(user, /only a part of huge\)[^]*step\(1500\)[^]*<<<<<<< SEARCH/);
  });

  it('keeps the assertion of a long output, and says what was left out', async () => {
    const noise = times(3000, (n) => `log line ${n}`);
    const { user } = await build(SHOP, {
      failure: { command: 'x', output: `${noise}\nAssertionError: 1 != 2\n${noise}` },
    });
    assert.match(user, /left out[^]*AssertionError: 1 != 2[^]*left out/);
  });

  it('shows a requested file, but nothing that is unlisted or holds credentials', async () => {
    const files = { ...SHOP, '.env': 'PLAIN=private\n' };
    const { user } = await build(files, { failure: TOTAL_FAILS, requested: ['unrelated.py', '.env', '../x'] });
    assert.match(user, /def lonely[^]*cannot be shown.*: \.env, \.\.\/x/);
    assert.doesNotMatch(user, /PLAIN/);
  });

  it('masks secrets in the task, the source, the output and earlier attempts', async () => {
    const { user } = await build(
      { ...SHOP, 'shop/tax.py': 'def vat(items, password="x1y2z3w4v5"):\n    return "open-sesame"\n' },
      {
        failure: failing('test_total', 'tests/test_cart.py', 'got x1y2z3w4v5 and open-sesame'),
        task: { id: 'T1', text: 'Use open-sesame', files: [] },
        attempts: [{ number: 1, outcome: 'rolled_back', why: 'open-sesame', patch: '+x1y2z3w4v5' }],
        masker: createMasker({ MY_TOKEN: 'open-sesame' }),
      },
    );
    assert.doesNotMatch(user, /sesame|x1y2/);
    assert.match(user, /stand for secrets/);
  });

  it('tells of earlier attempts after a part that stays the same', async () => {
    const attempt = (number) => ({
      number,
      outcome: 'rolled_back',
      why: 'still fails',
      patch: '--- a/x\n+++ b/x\n-old\n+new',
    });
    const second = await build(SHOP, { failure: TOTAL_FAILS, attempts: [attempt(1), attempt(2)] });
    const third = await build(SHOP, { failure: TOTAL_FAILS, attempts: [attempt(1), attempt(2), attempt(3)] });
    assert.ok(third.user.startsWith(second.user.slice(0, second.stableLength)));
    assert.match(third.user.slice(third.stableLength), /Attempt 2 did not help[^]*\+new[^]*another approach/);
  });

  const lacking = {
    py: ["E   NameError: name 'vat' is not defined", 'from shop.tax import vat', 'def total():\n    return vat()'],
    js: ['ReferenceError: vat is not defined', "const { vat } = require('./tax');", 'const total = () => vat();'],
    ts: ["error TS2304: Cannot find name 'vat'.", "import { vat } from './tax.js';", 'const total = () => vat();'],
    rs: ['error[E0425]: cannot find function `vat` in this scope', 'use crate::tax::vat;', 'fn total() { vat() }'],
  };
  for (const [extension, [error, statement, code]] of Object.entries(lacking)) {
    it(`shows how another ${extension} file imports a missing name, and first asks for the import alone`, async () => {
      const files = { [`shop/cart.${extension}`]: `${code}\n`, [`shop/bill.${extension}`]: `${statement}\n` };
      const failure = failing('total', undefined, `${error}\nshop/cart.${extension}:1:1`);
      const { user } = await build(files, { failure });
      assert.ok(user.includes(`\`vat\` can be imported with \`${statement}\`, as in shop/bill.${extension}.`), user);
      assert.match(user, /only the missing import statement/);
      const again = await build(files, { failure, attempts: [{ number: 1, outcome: 'rolled_back', why: 'no' }] });
      assert.match(again.user, /the whole corrected function/);
    });
  }

  it('gives a relative import as the file that lacks it must write it', async () => {
    const files = { 'lib/cart.js': 'const total = () => vat();\n', 'app.js': "import { vat } from './lib/tax.js';\n" };
    const failure = failing('total', undefined, 'ReferenceError: vat is not defined\nlib/cart.js:1:1');
    assert.match((await build(files, { failure })).user, /`import \{ vat \} from '\.\/tax\.js';`, as in app\.js/);
  });

  it('names the file that defines a missing name, and asks as usual when none does', async () => {
    const lacks = (name) => failing('test_total', 'tests/test_cart.py', `NameError: name '${name}' is not defined`);
    assert.match((await build(SHOP, { failure: lacks('lonely') })).user, /shop\/unrelated\.py defines `lonely`/);
    assert.match((await build(SHOP, { failure: lacks('totl') })).user, /the whole corrected function/);
  });

  it('does not steer away from an idea that was never judged', async () => {
    const attempts = [1, 2].map((number) => ({ number, outcome: 'unusable', why: 'a syntax error' }));
    const { user } = await build(SHOP, { failure: TOTAL_FAILS, attempts });
    assert.match(user, /Attempt 2 changed no file: a syntax error/);
    assert.doesNotMatch(user, /another approach|Do not repeat/);
  });

  it('keeps that part the same when the code fills the budget', async () => {
    const input = { failure: TOTAL_FAILS, changedLines: { 'shop/cart.py': [[1, 904]] }, format: 'search-replace' };
    const after = (why) => build(SHOP, { ...input, attempts: [{ number: 1, outcome: 'rolled_back', why }] });
    const [brief, long] = [await after('no'), await after('It still fails. '.repeat(99))];
    assert.equal(long.user.slice(0, long.stableLength), brief.user.slice(0, brief.stableLength));
  });

  it('names the suspect files that there was no room for', async () => {
    const names = ['a', 'b', 'c', 'd', 'e', 'f'];
    const files = Object.fromEntries(names.map((name) => [`${name}.py`, `def ${name}():\n    return 1\n`]));
    const changedLines = Object.fromEntries(names.map((name) => [`${name}.py`, [[1, 2]]]));
    const { user } = await build(files, { failure: { command: 'x', output: 'failed' }, changedLines });
    assert.match(user, /def d\(\)[^]*^Also suspect, but not shown: e\.py, f\.py\.$/m);
    assert.doesNotMatch((await build(SHOP, { failure: TOTAL_FAILS })).user, /Also suspect/);
  });

  it('asks in the form that the fixer can give', async () => {
    assert.match((await build(SHOP, { failure: TOTAL_FAILS, format: 'search-replace' })).system, /<<<<<<< SEARCH/);
    assert.match((await build(SHOP, { failure: TOTAL_FAILS, format: 'in-place' })).system, /Edit the files/);
  });

  it('stays within any budget, with the suspect in view', () => {
    const property = fc.asyncProperty(
      fc.integer({ min: 1000, max: 9000 }),
      fc.nat(3000),
      fc.string({ unit: 'grapheme', minLength: 1 }),
      async (budgetTokens, count, noise) => {
        const text = `${noise}\n`.repeat(count);
        const { tokens, user } = await build(SHOP, {
          budgetTokens,
          failure: failing('test_total', 'tests/test_cart.py', `failed\n${text}`),
          task: { id: 'T1', text, files: [] },
          attempts: [{ number: 1, outcome: 'refused', why: text, patch: `+${text}` }],
        });
        assert.ok(tokens <= budgetTokens, `${tokens} tokens`);
        assert.match(user, /def total/);
      },
    );
    return fc.assert(property, { seed: 1, numRuns: 8, endOnFailure: true });
  });
});
