import assert from 'node:assert/strict';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { renderVerdict, runToSarif } from '../../../features/report/index.ts';
import { manifestOf } from '../../support/manifests.js';
import { assertValidSarif } from '../../support/sarif.js';

const gateOf = (name, status, more) => ({ name, status, command: null, reason: '', failing: [], excused: [], ...more });
const findingOf = (message, more) => ({
  rule: 'unchecked',
  category: 'proof',
  severity: 'high',
  blocking: true,
  file: 'a.js',
  line: 1,
  message,
  ...more,
});

/** A failed run with `words` wherever a user's text can stand. */
const failureWith = (words, count = 1) => {
  const many = (item) => Array.from({ length: count }, () => item);
  return manifestOf(words, {
    finalResult: 'SENTINEL_FAILURE',
    reason: words,
    findings: many(findingOf(words, { file: words })),
    warnings: many(words),
    tests_still_failing: many(words),
    gates: [gateOf('test', 'failed', { command: words, reason: words, output: `x${words}`, excused: [words] })],
    proof: {
      functions: many({ file: words, symbol: words, line: 1, state: 'unknown', tests: [words], why: words }),
      claims: many({ text: words, met: false, task: words }),
      changed_expectations: many(words),
    },
  });
};

describe("a run's verdict in Markdown", () => {
  it('gives the evidence with its gaps first, the failures that were not counted, and the gates that did not run', () => {
    const functions = [
      { file: 'a.js', symbol: 'tax', line: 1, state: 'checked', tests: ['t1', 't2', 't3'] },
      { file: 'a.js', symbol: 'fee', line: 9, state: 'unknown', tests: [], why: 'it holds no probe' },
    ];
    const page = renderVerdict(
      manifestOf('T1', {
        gates: [
          gateOf('test', 'passed', { excused: ['a'], old: ['a'], flaky: ['b'] }),
          gateOf('review', 'skipped', { reason: 'no model answered' }),
        ],
        proof: { functions, claims: [{ text: 'add `tax`', met: true, task: 'T1' }], changed_expectations: [] },
      }),
    );
    assert.match(page, /^## Sentinel, `T1`: ✅ Passed\n/);
    for (const part of [
      '- `fee` at `a.js:9`: **unknown** (it holds no probe)\n- `tax` at `a.js:1`: **checked**. Entered by `t1`, `t2` and 1 more',
      '### Claims\n- ✅ `T1`: add `tax`',
      '### Known Failures\n- `a (old)`\n- `b (flaky)`',
      '**review**: did not run: no model answered',
    ])
      assert.ok(page.includes(part), `${part}\n${page}`);
  });

  it('does not call a run passed whose repair was taken back', () => {
    const undone = manifestOf('T1', { undone_at: '2030-01-01T00:00:00Z', gates: [gateOf('test', 'passed')] });
    assert.doesNotMatch(renderVerdict(undone), /✅|pass/i);
    assert.match(renderVerdict(undone), /^## .*Not verified/);
    assert.equal(assertValidSarif(runToSarif(undone, [], '1.0.0')).invocations[0].executionSuccessful, false);
  });

  it("gives each task of a dispatch its own verdict, and a wave's tasks one line", () => {
    const failed = manifestOf('T2', { finalResult: 'PLACEHOLDERS', agent: {}, findings: [findingOf('A stub')] });
    const [whole, members] = [manifestOf('RUN-ALL', { children: {} }), [manifestOf('T1'), failed]];
    const page = renderVerdict(whole, members);
    assert.match(page, /### Tasks\n- `T2`: ❌ .*\n- `T1`: ✅ Passed\n[^]*## Sentinel, `T2`[^]*A stub/);
    assert.doesNotMatch(page, /## Sentinel, `T1`/);
    assert.equal(runToSarif(whole, members, '1.0.0').runs[0].results.length, 1);
  });

  it("keeps users' text as text", () => {
    const markdown = new MarkdownIt({ html: true, linkify: true });
    const listBlocks = (tokens) => tokens.map(({ type }) => type);
    const parse = (words) => markdown.parse(renderVerdict(failureWith(words)), {});
    const expected = listBlocks(parse('plain'));
    const pieces = String.raw`@ann #12 GH-12 :tada: $x$ www.a.com https://a.b <b> <!-- | a | --- **b** _c_ [d](e) ![f](g) ~~~ &lt; \ 1. - > # ( ) " a`;
    const piece = fc.constantFrom(...pieces.split(' '), '`', '```', ' ', ' ', '\n', '\r', '\n\n');
    const property = fc.property(fc.array(piece, { maxLength: 8 }), (parts) => {
      const words = parts.join('');
      fc.pre(words.trim() !== '');
      const tokens = parse(words);
      assert.deepEqual(listBlocks(tokens), expected);
      const inline = tokens.flatMap(({ children }) => children ?? []);
      for (const { type, content } of inline) {
        assert.match(type, /^(?:text|code_inline|strong_open|strong_close)$/);
        if (type === 'text') assert.doesNotMatch(content, /[@#$<|`*]|GH-|:\w+:|www\./);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 400 });
  });

  it('holds no character that moves a cursor or turns text around', () => {
    const page = renderVerdict(failureWith('a\u202eb\u001b[2Jc'));
    assert.match(page, /^xabc$/m);
    for (const character of '\u202e\u001b') assert.ok(!page.includes(character));
  });

  it('fits a comment on a pull request, however much went wrong', () => {
    for (const words of ['語 '.repeat(5000), '`'.repeat(5000)]) {
      const page = renderVerdict(failureWith(words, 100));
      assert.ok(Buffer.byteLength(page) <= 65_536);
      assert.match(page, /^## .*❌ Failed\n[^]*There was no room for \d+ more sections/);
    }
  });
});

describe('a run as SARIF', () => {
  const listResults = (manifest) =>
    assertValidSarif(runToSarif(manifest, [], '1.0.0')).results.map(({ level, message }) => `${level} ${message.text}`);

  it('has a result for each failure of a gate, and a note for each that was not counted', () => {
    const failures = [{ name: 'adds', message: '1 !== 2' }];
    const gates = [
      gateOf('test', 'failed', { failing: ['adds'], failures, flaky: ['waits'] }),
      gateOf('lint', 'timed_out', { reason: 'timed out' }),
      gateOf('proof', 'failed'),
    ];
    assert.deepEqual(listResults(manifestOf('T1', { gates, findings: [findingOf('Unchecked')] })), [
      'error Unchecked',
      'error adds fails. 1 !== 2',
      'note The test gate did not count waits (flaky).',
      'error The lint gate failed: timed out.',
    ]);
  });

  it('says that a run with no verdict is not a clean one', () => {
    const isSuccessful = (finalResult) =>
      runToSarif(manifestOf('T1', { finalResult }), [], '1.0.0').runs[0].invocations[0].executionSuccessful;
    const endings = ['PASSED', 'SENTINEL_FAILURE', 'ERROR', 'SKIPPED', 'HALTED', 'RUNNING'];
    assert.deepEqual(endings.filter(isSuccessful), ['PASSED', 'SENTINEL_FAILURE']);
  });

  it('carries the evidence of the proof gate', () => {
    const run = assertValidSarif(runToSarif(failureWith('a b/ü#.js'), [], '1.0.0'));
    assert.equal(run.properties.proof[0].functions[0].state, 'unknown');
  });
});
