import assert from 'node:assert/strict';
import { toSarif } from '../../../features/report/sarif.ts';
import { assertValidSarif } from '../../support/sarif.js';

const finding = {
  rule: 'lint',
  category: 'bug',
  severity: 'low',
  blocking: false,
  file: 'a.js',
  line: 3,
  message: 'Bad',
};

describe('SARIF', () => {
  it('describes each rule once, and scores those of security', () => {
    const secret = { ...finding, rule: 'hardcoded-secret', category: 'security', severity: 'high' };
    const [{ tool, results }] = toSarif([finding, secret, { ...finding, blocking: true }], '1.2.3').runs;
    assert.deepEqual(
      tool.driver.rules.map(({ id, properties }) => [id, properties['security-severity']]),
      [
        ['lint', undefined],
        ['hardcoded-secret', '8.0'],
      ],
    );
    assert.deepEqual(
      results.map(({ ruleIndex, level }) => `${ruleIndex} ${level}`),
      ['0 note', '1 error', '0 error'],
    );
  });

  it('encodes a path, gives every result a line, and keeps a message from becoming a link', () => {
    const odd = { ...finding, file: 'src/café #1.js', line: 0, message: 'Calls handlers[name](1)' };
    const [{ locations, message }] = assertValidSarif(toSarif([odd], '1.2.3')).results;
    const { artifactLocation, region } = locations[0].physicalLocation;
    assert.deepEqual([artifactLocation.uri, region], ['src/caf%C3%A9%20%231.js', { startLine: 1, endLine: 1 }]);
    assert.equal(message.text, String.raw`Calls handlers\[name\](1)`);
  });

  it('keeps a fingerprint while lines and counts change, and tells findings apart', () => {
    const listPrints = (...findings) =>
      toSarif(findings, '1.2.3').runs[0].results.map(({ partialFingerprints }) => partialFingerprints['sentinel/v1']);
    const tax = { ...finding, message: '`tax` (a.js:3) is run by 1 test, which still passes' };
    const moved = { ...tax, line: 9, message: '`tax` (a.js:9) is run by 2 tests, which still pass' };
    const others = [{ ...tax, message: '`fee` (a.js:3)' }, { ...tax, file: 'b.js' }, finding, finding];
    assert.equal(listPrints(...others, moved).at(-1), listPrints(tax)[0]);
    assert.equal(new Set(listPrints(tax, ...others)).size, 5);
  });

  it('holds the 25,000 gravest results, and says how many are left out', () => {
    const findings = [...Array.from({ length: 25_001 }, () => finding), { ...finding, blocking: true }];
    const [{ results, invocations }] = toSarif(findings, '1.2.3').runs;
    assert.deepEqual([results.length, results[0].level], [25_000, 'error']);
    assert.match(invocations[0].toolExecutionNotifications[0].message.text, /^The 2 least grave/);
  });
});
