import assert from 'node:assert/strict';
import fc from 'fast-check';
import { describe, it } from 'mocha';
import { dropUnvouched } from '../../../features/repair/vouching/vouch.js';

const BEFORE = `LABELS = {"a": "apple", "b": "bean"}


def add(a, b):
    return a - b


def label(kind):
    key = kind.strip()
    return LABELS[key]


class Cart:
    def size(self):
        return add(1, 1)

    def clear(self):
        self.items = []
`;
const FIXED = BEFORE.replace('a - b', 'a + b');
const SHORTENED = FIXED.replace('    key = kind.strip()\n', '');
const ADD = { path: 'a.py', lines: [4, 5], failing: 1, passing: 0 };
const seen = (...functions) => ({ failing: 1, files: ['a.py'], functions });

async function vouch(text, given = {}, { path = 'a.py', before = BEFORE } = {}) {
  const vouchers = { errors: '', tests: '', spectrum: seen(ADD), traceRepair: async () => seen(ADD), guesses: [] };
  const { files, dropped } = await dropUnvouched([{ path, before, text }], { ...vouchers, ...given });
  return { text: files[0].text, dropped };
}

describe('dropUnvouched', () => {
  it('keeps the fix and added code, with no experiment', async () => {
    const text = `import math\n${FIXED}\n\ndef helper():\n    return 1\n`;
    assert.deepEqual(await vouch(text, { traceRepair: assert.fail }), { text, dropped: [] });
  });

  it('drops the edit to a function that no failing test enters, though passing ones do', async () => {
    const spectrum = seen(ADD, { path: 'a.py', lines: [8, 10], failing: 0, passing: 3 });
    assert.deepEqual(await vouch(SHORTENED, { spectrum }), { text: FIXED, dropped: ['label in a.py'] });
  });

  it('puts back a function, a method, a class and a table that the reply leaves out or cuts', async () => {
    const cuts = [/def label[^]*?\n\n\n/, /\n    def clear[^]*/, /\n\nclass Cart[^]*/, /, "b": "bean"/];
    for (const cut of cuts) assert.equal((await vouch(FIXED.replace(cut, ''))).text, FIXED, String(cut));
  });

  it('keeps the line endings of the file', async () => {
    const crlf = (text) => text.replaceAll('\n', '\r\n');
    assert.equal((await vouch(crlf(SHORTENED), {}, { before: crlf(BEFORE) })).text, crlf(FIXED));
  });

  const vouchers = {
    'a frame points into it': { errors: 'a.py:9: in label' },
    'an error names it': { errors: 'TypeError: label() takes 1 positional argument' },
    'the failing test enters it once the fix is made': {
      traceRepair: async () => seen({ path: 'a.py', lines: [8, 9], failing: 1, passing: 0 }),
    },
    'it ran outside any test': { spectrum: seen(ADD, { path: 'a.py', lines: [8, 10], failing: 0, isUnsure: true }) },
    'no probe is heard, and the failing test leads to it': {
      spectrum: undefined,
      traceRepair: async () => undefined,
      guesses: [ADD, { path: 'a.py', lines: [8, 10] }],
    },
  };
  for (const [title, given] of Object.entries(vouchers)) {
    it(`keeps an edit when ${title}`, async () => assert.equal((await vouch(SHORTENED, given)).text, SHORTENED));
  }

  it('keeps a caller in step with a new signature', async () => {
    const text = FIXED.replace('add(a, b)', 'add(a, b, c)').replace('add(1, 1)', 'add(1, 1, 0)');
    assert.deepEqual(await vouch(text), { text, dropped: [] });
  });

  it('loses no function, whichever a reply leaves out', () => {
    const write = (numbers, bodyOf) => numbers.map((n) => `function f${n}() {\n  return ${bodyOf(n)};\n}\n`).join('\n');
    const all = [0, 1, 2, 3, 4];
    const property = fc.asyncProperty(fc.subarray(all), fc.constantFrom(...all), async (kept, faulty) => {
      const given = all.filter((n) => n === faulty || kept.includes(n));
      const spectrum = {
        files: ['a.js'],
        functions: [{ path: 'a.js', lines: [faulty * 4 + 1, faulty * 4 + 3], failing: 1 }],
      };
      const file = { path: 'a.js', before: write(all, String) };
      const { text } = await vouch(
        write(given, () => -1),
        { spectrum, traceRepair: async () => undefined },
        file,
      );
      assert.equal(
        text,
        write(all, (n) => (n === faulty ? -1 : n)),
      );
    });
    return fc.assert(property, { seed: 1, numRuns: 60 });
  });
});
