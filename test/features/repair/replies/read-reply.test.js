import assert from 'node:assert/strict';
import fc from 'fast-check';
import { describe, it } from 'mocha';
import { readRepairReply } from '../../../../features/repair/replies/read-reply.js';
import { UserError } from '../../../../platform/errors.js';
import { createMasker } from '../../../../platform/secrets/masker.js';

const CALC = `import math


def add(a, b):
    return a - b


def root(x):
    return math.sqrt(x)
`;
const FIXED = CALC.replace('a - b', 'a + b');
const ADD = 'def add(a, b):\n    return a + b';
const PROJECT = { 'src/calc.py': CALC, 'tests/test_calc.py': 'def test_add():\n    assert add(1, 2) == 3\n' };

const fence = (code, info = '') => `\`\`\`${info}\n${code.replace(/\n$/, '')}\n\`\`\``;
const swap = (search, replace) => `<<<<<<< SEARCH\n${search}\n=======\n${replace}\n>>>>>>> REPLACE`;

function answer(text, files = PROJECT, { stop = 'complete', lines, target } = {}) {
  return readRepairReply({
    reply: { text, stop, usage: { input_tokens: 1, output_tokens: 1 } },
    shown: Object.keys(files).map((path) => ({ path, editable: !path.startsWith('tests/'), lines, target })),
    masker: createMasker({}),
    async read(path) {
      if (/^(?:\.\.|\/|\.git\/)/.test(path)) throw new UserError(`${path} is outside the repository.`);
      return files[path] ?? null;
    },
  });
}

async function edited(...args) {
  const result = await answer(...args);
  assert.equal(result.kind, 'edits', result.problem);
  return Object.fromEntries(result.files.map(({ path, text }) => [path, text]));
}

async function problemOf(...args) {
  const result = await answer(...args);
  assert.equal(result.kind, 'unusable', JSON.stringify(result));
  return result.problem;
}

/** The file after a reply that holds `code` under its path. */
async function after(path, original, code, options) {
  return (await edited(`${path}\n${fence(code)}`, { [path]: original }, options))[path];
}

describe('readRepairReply', () => {
  it('takes a path in a fence of its own for that of the next block', async () => {
    const reply = `${fence('src/calc.py', 'py')}\n\nCorrected function:\n\n${fence(ADD, 'py')}`;
    assert.deepEqual(await edited(reply, { ...PROJECT, 'src/twin.py': CALC }), { 'src/calc.py': FIXED });
  });

  describe('finds the same edit', () => {
    const DIFF =
      '--- a/src/calc.py\n+++ b/src/calc.py\n@@ -4,9 +4,9 @@\n def add(a, b):\n-    return a - b\n+    return a + b';
    const replies = {
      'in a whole file': `src/calc.py\n${fence(FIXED, 'python')}`,
      'in one function': `src/calc.py\n${fence(ADD)}`,
      'in one function with the imports': `src/calc.py\n${fence(`import math\n\n${ADD}`)}`,
      'in a function followed by an example of its use': fence(`${ADD}\n\ntotal = add(1, 2)\nprint(total)`, 'python'),
      'in a search block': `src/calc.py\n${fence(swap('    return a - b', '    return a + b'))}`,
      'in a search block with no fence or path': swap('    return a - b', '    return a + b'),
      'in a search block with its path inside the fence': fence(`src/calc.py\n${swap('a - b', 'a + b')}`, 'python'),
      'in a search block that lost its indentation': `src/calc.py\n${swap('return a - b  ', 'return a + b')}`,
      'in a diff with wrong counts': fence(DIFF, 'diff'),
      'in a diff with no fence': `Here it is.\n\n${DIFF}\n\nThat should do.`,
      'in a diff with no headers': fence('-    return a - b\n+    return a + b', 'diff'),
      'in a fence that is opened twice': fence(`src/calc.py\n\`\`\`python\n${ADD}`, 'py'),
      'in a fence within a fence': `${fence(`src/calc.py\n${fence(ADD, 'python')}`, 'py')}\nThat should do.`,
      'in a function followed by an example with the name of its parameter': fence(`${ADD}\n\na = 1\nadd(a, 2)`),
      'in a function followed by its test': fence(`${ADD}\n\n${PROJECT['tests/test_calc.py']}`),
      'before a quotation of the original': `Corrected:\n${fence(ADD)}\nIt was:\n${fence(ADD.replace('+', '-'))}`,
      'in a second fence after a remark': fence(`# A slip.\n\nsrc/calc.py (lines 4-5 of 9)\n\`\`\`py\n${ADD}`, 'py'),
      'in bare code': FIXED,
      'in bare code under its path': `src/calc.py\n${ADD}`,
      'with the path in the info string': fence(FIXED, 'python:src/calc.py'),
      'with the path as a title': fence(FIXED, 'python title="src/calc.py"'),
      'with the path in a first-line comment': fence(`# src/calc.py\n${FIXED}`, 'python'),
      'with the path in a sentence': `The bug is in \`calc.py\`, as Node.js users know:\n${fence(ADD)}`,
      'under prose that looks like a file name': `math.sqrt\n${fence(ADD)}`,
      'after thinking': `<think>\nsrc/other.py\n${fence('x = 1')}\n</think>\nsrc/calc.py\n${fence(ADD)}`,
      'after a stray end of thinking': `Perhaps\n${fence('def root(x):\n    pass')}\n</think>\n${fence(ADD)}`,
      'after a quotation of the old code': `Now:\n${fence('def add(a, b):\n    return a - b')}\nFixed:\n${fence(ADD)}`,
      'beside a shell command and a quoted test': `${fence(ADD)}\n${fence('pytest', 'bash')}\n${fence(PROJECT['tests/test_calc.py'])}`,
      'in fences that share their lines': `The fix: \`\`\`python\n${ADD}\`\`\``,
      'beside a command under the path of a test': `src/calc.py\n${fence(ADD)}\ntests/test_calc.py\n${fence('pytest', 'sh')}`,
      'in a sentence':
        "The line `return a - b` has a typo, where '-' should be replaced with '+'. The correct line should read: `return a + b`.\n\nPath: src/calc.py (line 5)",
      'in one corrected line': `src/calc.py\n${fence('return a + b')}`,
      'in one corrected line with no path, and a remark': `It should add:\n${fence('    return a + b', 'python')}`,
      'in a corrected line after the wrong one': `This:\n${fence('return a - b')}\nshould be:\n${fence('return a + b')}`,
      'in a fence that is never closed': `src/calc.py\n\`\`\`python\n${ADD}\n`,
      'in a list item': `1. src/calc.py\n${fence(ADD).replace(/^/gm, '   ')}`,
      'in a reply with CRLF and tildes': `src/calc.py\n~~~\n${ADD}\n~~~`.replaceAll('\n', '\r\n'),
    };
    for (const [title, reply] of Object.entries(replies)) {
      it(title, async () => assert.deepEqual(await edited(reply), { 'src/calc.py': FIXED }));
    }
  });

  it('reads a path in any usual dress', async () => {
    const files = { 'a/my calc.py': CALC, 'b/calc.py': CALC };
    const dresses = [
      '**P**',
      '`P`:',
      '### P',
      'File: P',
      'FILE: `P`',
      '**File:** P',
      '- ./P',
      '=== P ===',
      'P (lines 1-9 of 9)',
      '<file path="P">',
      'P\n',
    ];
    for (const path of Object.keys(files)) {
      for (const dress of dresses) {
        assert.deepEqual(await edited(`${dress.replace('P', path)}\n${fence(ADD)}`, files), { [path]: FIXED }, dress);
      }
    }
    assert.match(await problemOf(fence(ADD), files), /fits both/);
  });

  it('creates a file, and passes on an edit to a test for the guard to drop', async () => {
    const reply = `src/new.py\n${fence('X = 1')}\nsrc/more.py\n${swap('', 'Y = 2')}\ntests/test_calc.py\n${fence('def test_add():\n    pass')}`;
    assert.deepEqual(await edited(reply), {
      'src/new.py': 'X = 1\n',
      'src/more.py': 'Y = 2\n',
      'tests/test_calc.py': 'def test_add():\n    pass\n',
    });
  });

  it('keeps fences that are inside the code', async () => {
    const code =
      'def add(a, b):\n    """\n    ```\n    add(1, 2)\n    ```\n    """\n    return a + b\n\n\nHELP = """\n```\nadd\n```\n"""\n';
    assert.equal(await after('calc.py', code.replace('a + b', 'a - b'), code), code);
    const page = '# Use\n\n```sh\nrun\n```\n\nDone.\n';
    assert.equal(await after('README.md', '# Use\n', page), page);
  });

  describe('splices', () => {
    const cases = {
      'cart.py': [
        'class Cart:\n    rate = 2\n\n    @property\n    def total(self):\n        """The sum."""\n        return 1\n\n    def other(self):\n        return 0\n',
        'def total(self):\n    return 2',
      ],
      'cart.ts': [
        'export class Cart {\n  /** The sum. */\n  total(): number {\n    return 1;\n  }\n\n  other() {}\n}\n',
        'total(): number {\n  return 2;\n}',
      ],
      'cart.js': [
        '// é😀\n\nexport const total = () => {\n  return 1;\n};\nexport function other() {}\n',
        'const total = () => {\n  return 2;\n};',
      ],
      'cart.cjs': [
        "const fs = require('fs');\nfunction total() {\n  return 1;\n}\nmodule.exports = { total };\n",
        'function total() {\n  return 2;\n}',
      ],
      'object.js': [
        'module.exports = {\n  total() {\n    return 1;\n  },\n  other() {},\n};\n',
        'total() {\n  return 2;\n},',
      ],
      'cart.rs': [
        'struct Cart;\n\nimpl Cart {\n    /// The sum.\n    #[inline]\n    pub fn total(&self) -> u8 {\n        return 1;\n    }\n\n    fn other() {}\n}\n\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn sums() {}\n}\n',
        'impl Cart {\n    pub fn total(&self) -> u8 {\n        return 2;\n    }\n}',
      ],
      'cart.go': [
        'package cart\n\nfunc (b Box) Total() int {\n\treturn 0\n}\n\nfunc (c *Cart) Total() int {\n\treturn 1\n}\n',
        'func (c *Cart) Total() int {\n    return 2\n}',
      ],
      'Cart.java': [
        'class Cart {\n    int total() {\n        return 0;\n    }\n\n    int total(int x) {\n        return 1;\n    }\n}\n',
        'int total(int x) {\n    return 2;\n}',
      ],
    };
    for (const [path, [original, code]] of Object.entries(cases)) {
      it(`one function into ${path}, and keeps all else`, async () => {
        assert.equal(await after(path, original, code), original.replace('return 1', 'return 2'));
      });
    }

    it('new imports, constants and helpers', async () => {
      const code = 'import operator\n\nZERO = 0\n\ndef add(a, b):\n    return operator.add(a, b) + ZERO';
      assert.equal(
        await after('calc.py', CALC, code),
        CALC.replace('math\n', 'math\nimport operator\n')
          .replace('def add', 'ZERO = 0\n\n\ndef add')
          .replace('a - b', 'operator.add(a, b) + ZERO'),
      );
    });

    it('an import in the place of the one that it corrects', async () => {
      const imports = { 'a.py': 'from old import x', 'a.ts': "import { x } from './old';", 'a.rs': 'use old::x;' };
      const functions = { 'a.py': 'def f():\n    x()', 'a.ts': 'function f() {}', 'a.rs': 'fn f() {}' };
      for (const [path, line] of Object.entries(imports)) {
        const original = `${line}\n\n${functions[path]}\n`;
        assert.equal(await after(path, original, line.replace('old', 'young')), original.replace('old', 'young'));
      }
    });

    it("CommonJS imports as imports, but not an example's", async () => {
      const code = 'function total(x) {\n  return vat(x) + fee;\n}\n';
      const cart = (...imports) => `'use strict';\n\n${imports.join('\n')}\n\n${code}\nmodule.exports = { total };\n`;
      const [fee, vat, both] = ['fee', 'vat', 'fee, vat'].map((names) => `const { ${names} } = require('./tax');`);
      assert.deepEqual(await edited(fence(vat), { 'cart.js': cart(fee) }), { 'cart.js': cart(fee, vat) });
      const example = "const assert = require('assert');\nconst { total } = require('./cart');\nassert(total(1));";
      assert.equal(await after('cart.js', cart(fee), `${both}\n\n${code}\n${example}`), cart(both));
    });

    it('a function that was missing', async () => {
      assert.equal(
        await after('calc.py', CALC, 'def neg(x):\n    return -x'),
        `${CALC}\n\ndef neg(x):\n    return -x\n`,
      );
    });

    it('the method that was shown, of two with one name', async () => {
      const original =
        'class A:\n    def size(self):\n        return 1\n\nclass B:\n    def size(self):\n        return 3\n';
      const code = 'def size(self):\n    return 4';
      assert.equal(await after('a.py', original, code, { lines: [[6, 7]] }), original.replace('3', '4'));
      assert.match(await problemOf(`a.py\n${fence(code)}`, { 'a.py': original }), /several definitions of size/);
    });
  });

  it('takes a whole file at its word when it drops or renames something', async () => {
    const original = `${CALC}\n\ndef old():\n    return 0\n`;
    assert.equal(await after('calc.py', original, FIXED), FIXED);
    const renamed = FIXED.replace('root', 'square_root');
    assert.equal(await after('calc.py', CALC, renamed), renamed);
    assert.equal(await after('calc.py', `import missing\n${FIXED}`, FIXED), FIXED);
    assert.equal(await after('calc.py', CALC.replace('b):', 'b:'), FIXED), FIXED);
    assert.equal(await after('a.py', `import missing\n\n${ADD}\n`, ADD), `${ADD}\n`);
  });

  const LONG =
    'def price(cart):\n    total = sum(cart) - 1\n    if cart.coupon:\n        total -= 5\n    log(total)\n    return total\n';
  const REMARKS = ['# ... rest unchanged ...', '# keep the previous handling here', '# wie gehabt', '...'];

  it('puts back the code that a remark stands for, whatever its words', async () => {
    const fixed = LONG.replace('- 1', '+ 1');
    const head = 'def price(cart):\n    total = sum(cart) + 1\n';
    for (const remark of REMARKS) {
      for (const rest of [`    ${remark}\n    return total`, `    ${remark}`, remark, `\n${remark}`])
        assert.equal(await after('a.py', LONG, head + rest), fixed, rest);
      const last = `def price(cart):\n    ${remark}\n    return total + 1`;
      assert.equal(await after('a.py', LONG, last), LONG.replace('return total', 'return total + 1'), remark);
      assert.equal((await edited(swap(LONG, `${head}    ${remark}`), { 'a.py': LONG }))['a.py'], fixed, remark);
    }
    const script = 'function f(a) {\n  check(a);\n  return a - 1;\n}\n';
    const reply = 'function f(a) {\n  /* as it was */\n  return a + 1;\n}';
    assert.equal(await after('a.js', script, reply), script.replace('-', '+'));
  });

  it('leaves out a remark that stands for the rest of the file', async () => {
    for (const mark of REMARKS)
      assert.equal(await after('calc.py', CALC, `import math\n\n${mark}\n${ADD}\n\n${mark}`), FIXED, mark);
  });

  it('takes a removal at its word when it is the point of the reply, is commented out, or is part of a rewrite', async () => {
    const replies = [
      LONG.replace('    log(total)', '    # The caller logs it.'),
      LONG.replace('    log(total)', '    # log(total)').replace('- 1', '+ 1'),
      'def price(cart):\n    # A coupon is an item with a negative price.\n    return sum(item.cents for item in cart)\n',
    ];
    for (const reply of replies) assert.equal(await after('a.py', LONG, reply), reply);
  });

  it('places a corrected assignment in its function, and no line that could be a version of two', async () => {
    assert.equal(await after('a.py', LONG, 'total = sum(cart) + 1'), LONG.replace('- 1', '+ 1'));

    const both = 'def f(a, b):\n    return a - b\n\ndef g(a, b):\n    return a * b\n';
    assert.match(await problemOf(`a.py\n${fence('return a + b')}`, { 'a.py': both }), /loose lines/);
  });

  it('adds imports that come alone and with no path, but no example of use', async () => {
    const files = { 'a.rs': 'use crate::A;\n\nfn f() {}\n', 'b.rs': 'use crate::B;\n\nfn g() {}\n' };
    assert.deepEqual(await edited(fence('use crate::B;\nuse crate::Op;\n\n// ... (rest of the file)'), files), {
      'b.rs': 'use crate::B;\nuse crate::Op;\n\nfn g() {}\n',
    });
    assert.deepEqual(await edited(fence('import os')), { 'src/calc.py': CALC.replace('math\n', 'math\nimport os\n') });
    assert.deepEqual(await edited(`${fence(ADD)}\nUse:\n${fence('from calc import add')}`), { 'src/calc.py': FIXED });
  });

  it('does not take ordinary code for an elision', async () => {
    const original = 'class P:\n    def f(self): ...\n\ndef add(a, b):\n    return a - b\n';
    const code = original.replace(
      'return a - b',
      '# Add the rest of the values to the first\n    print("wait ...")\n    return a[...] + b',
    );
    assert.equal(await after('a.py', original, code), code);
  });

  it('says why a reply cannot be used', async () => {
    const whole = `src/calc.py\n${fence(FIXED)}`;
    assert.match(await problemOf(whole, PROJECT, { stop: 'cut_off' }), /cut off/);
    assert.match(await problemOf(whole, PROJECT, { stop: 'refused' }), /refused/);
    assert.match(await problemOf(whole.slice(0, -5)), /syntax error/);
    assert.match(await problemOf(''), /empty/);
    assert.match(await problemOf('The function should add.'), /no edit/);
    assert.match(await problemOf(`src/calc.py\n${fence(CALC)}`), /changes nothing/);
    assert.equal((await answer(`src/calc.py\n${fence(CALC)}`)).isEcho, true);
    assert.match(await problemOf(`src/calc.py\n${fence('def add(a, b:\n    return a + b')}`), /syntax error/);
    assert.match(await problemOf(`src/calc.py\n${fence('print("sum")')}`), /loose lines/);
    await assert.rejects(answer(`../evil.py\n${fence('x = 1')}`), UserError);
    await assert.rejects(answer(`.git/hooks/pre-commit\n${fence('echo', 'sh')}`), UserError);
    assert.match(
      await problemOf(`src/calc.py\n${swap('a - b', 'a + b')}\n${swap('    return a * b', 'x')}`),
      /Block 2 \(src\/calc\.py\).*no line "return a \* b"/,
    );
    assert.match(await problemOf(`a.txt\n${swap('x', 'y')}`, { 'a.txt': 'x\nx\n' }), /matches 2 places/);
    assert.match(await problemOf(`a.lua\n${fence('puts 1')}`, { 'a.lua': 'puts 2\n'.repeat(20) }), /only a part/);
  });

  it('takes a change of comments alone for an echo, unless a tool reads them', async () => {
    assert.equal((await answer(fence(CALC.replace('a - b', 'a - b  # Corrected')))).isEcho, true);
    const go = 'package a\n\nvar page string\n\nfunc F() {}\n';
    const embedding = go.replace('var', '//go:embed page.html\nvar');
    assert.equal(await after('a.go', go, embedding), embedding);
  });

  it('takes a change of white space inside a string for an edit', async () => {
    const banner = 'def banner():\n    return """a \n\nb"""\n';
    for (const fixed of [banner.replace('a \n', 'a\n'), banner.replace('\n\nb', '\nb')])
      assert.equal(await after('a.py', banner, fixed), fixed);
  });

  it('hears a model that gives up or asks for a file', async () => {
    assert.deepEqual(await answer('**GIVE UP:** the tests contradict each other'), {
      kind: 'gave_up',
      reason: 'the tests contradict each other',
    });
    assert.deepEqual(await answer('I need more.\nSHOW: `src/tax.py`, Makefile'), {
      kind: 'show',
      paths: ['src/tax.py', 'Makefile'],
    });
  });

  it('turns masks back with a masker that has not seen the prompt', async () => {
    const original = `password = "hunter2hunter2"\n${CALC}`;
    const masked = createMasker({}).mask(original.replace('a - b', 'a + b'));
    assert.doesNotMatch(masked, /hunter2/);
    assert.equal(await after('calc.py', original, masked), original.replace('a - b', 'a + b'));
    assert.match(
      await problemOf(`calc.py\n${fence(masked.replace(/SECRET_\w+/, 'SECRET_00000000'))}`, { 'calc.py': original }),
      /no known value/,
    );
  });

  it('changes only the bytes of the edit, whatever the line endings and the form', () => {
    const forms = [
      (before, index) => fence(before.replace(`return ${index}\n`, 'return -1\n')),
      (_, index) => fence(`def f${index}():\n    return -1`),
      (_, index) => swap(`    return ${index}`, '    return -1'),
      (_, index) => fence(`@@ ... @@\n def f${index}():\n-    return ${index}\n+    return -1`, 'diff'),
    ];
    const endings = fc.array(fc.constantFrom('\n', '\r\n'), { minLength: 1, maxLength: 5 });
    const property = fc.asyncProperty(
      fc.integer({ min: 1, max: 6 }),
      fc.nat(),
      endings,
      fc.boolean(),
      fc.constantFrom(...forms),
      async (count, pick, ends, isOpen, form) => {
        const plain = Array.from({ length: count }, (_, index) => `def f${index}():\n    return ${index}\n`).join('\n');
        let line = 0;
        const original = (isOpen ? plain.trimEnd() : plain).replaceAll('\n', () => ends[line++ % ends.length]);
        const files = await edited(`a.py\n${form(plain, pick % count)}`, { 'a.py': original });
        assert.equal(files['a.py'], original.replace(`return ${pick % count}`, 'return -1'));
      },
    );
    return fc.assert(property, { seed: 1, numRuns: 150 });
  });

  it('answers any jumble of reply parts without throwing', () => {
    const parts = [
      '```',
      '```python',
      '````',
      'src/calc.py',
      '<<<<<<< SEARCH',
      '=======',
      '>>>>>>> REPLACE',
      '@@ -1 +1 @@',
      '--- a/x',
      '+++ b/x',
      '-import math',
      '+x',
      '<think>',
      '</think>',
      ADD,
      'class add:',
      '    pass',
      '',
      'SHOW: x',
    ];
    const property = fc.asyncProperty(
      fc.array(fc.oneof({ weight: 5, arbitrary: fc.constantFrom(...parts) }, fc.string()), { maxLength: 12 }),
      async (lines) => {
        const result = await answer(lines.join('\n')).catch((error) =>
          error instanceof UserError ? {} : Promise.reject(error),
        );
        const calc = result.files?.find(({ path }) => path === 'src/calc.py');
        assert.match(calc?.text ?? CALC, /def root/);
      },
    );
    return fc.assert(property, { seed: 1, numRuns: 400 });
  });
});

describe('what stands around the code of a function', () => {
  const documented = (preface, sign) => `def add(a, b):${preface}\n    return a ${sign} b\n`;
  const DOCTEST = '\n    """Adds.\n\n    >>> add(1, 2)\n    3\n    """';
  for (const [shape, preface] of Object.entries({
    'a docstring': DOCTEST,
    'a comment on its head': `  # noqa: D401${DOCTEST}`,
    'a comment above its docstring': `\n    # See the ledger.${DOCTEST}`,
    'a docstring in plain quotes': '\n    "Adds."  # short',
  })) {
    it(`keeps ${shape}, when a reply leaves it out or writes another`, async () => {
      const replies = [documented('', '+'), documented('\n    """Sum."""', '+')];
      for (const others of ['', '\n\ndef one():\n    return 1\n'])
        for (const reply of [...replies, 'def add(a, b): return a + b'])
          assert.equal(
            await after('a.py', documented(preface, '-') + others, reply),
            documented(preface, '+') + others,
          );
    });
  }

  it('takes a new docstring when that is all the reply changes', async () => {
    const reworded = documented('\n    """Sum."""', '+');
    assert.equal(await after('a.py', documented(DOCTEST, '+'), reworded), reworded);
  });

  it('keeps `pub`, unless dropping it is all that the reply does', async () => {
    const add = (sign) => `fn add(a: u8, b: u8) -> u8 {\n    a ${sign} b\n}\n`;
    for (const others of ['', '\nfn one() -> u8 {\n    1\n}\n']) {
      assert.equal(await after('a.rs', `pub ${add('-')}${others}`, add('+')), `pub ${add('+')}${others}`);
      assert.equal(await after('a.rs', `pub ${add('+')}${others}`, add('+')), add('+') + others);
    }
  });

  for (const [old, given, expected] of [
    ['total(n)', 'function total(n)', 'total(n)'],
    ['async total(n)', 'async function total(n)', 'async total(n)'],
    ['*total(n)', 'function* total(n)', '* total(n)'],
    ['private total(n: number)', 'function total(n: number)', 'private total(n: number)'],
    ['private total(n: number)', 'total(n: number)', 'private total(n: number)'],
  ])
    it(`takes "${given}" for the method "${old}"`, async () => {
      const cart = (head, value) =>
        `export class Cart {\n  ${head} {\n    return ${value};\n  }\n\n  size() {\n    return 0;\n  }\n}\n`;
      const result = await edited(fence(`${given} {\n  return n + 1;\n}`), { 'a.ts': cart(old, 'n - 1') });
      assert.equal(result['a.ts'], cart(expected, 'n + 1'));
    });

  it('tells a short method from corrected lines', async () => {
    const cart = (...body) => `class Cart {\n  total(n) {\n${body.map((line) => `    ${line}\n`).join('')}  }\n}\n`;
    const files = { 'a.js': cart('if (this.total < n) {', '  n -= 1;', '}', 'return this.price * this.count + n;') };
    const method = await edited(fence('total(n) {\n  if (this.total < n) {\n    n -= 1;\n  }\n}'), files);
    assert.equal(method['a.js'], cart('if (this.total < n) {', '  n -= 1;', '}'));
    const lines = await edited(fence('if (this.total < n) {\n  n += 1;\n}'), files);
    assert.equal(lines['a.js'], files['a.js'].replace('-=', '+='));
  });

  it('puts a bare method in the place of the one that was asked for', async () => {
    const shapes = (label) =>
      `class Square:\n    def label(self):\n        return 1\n\nclass Circle:\n    def label(self${label}\n`;
    const files = { 'a.py': shapes(', name=""):\n        return 2') };
    const result = await edited(fence('def label(self):\n    return 3'), files, { target: [6, 7] });
    assert.equal(result['a.py'], shapes('):\n        return 3'));
  });
});
