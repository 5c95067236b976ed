import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { blockingFindings, loadCaseSets } from '../../../bench/accuracy/placeholders.js';

for (const { name, cases } of await loadCaseSets()) {
  describe(`the cases in ${name}`, () => {
    for (const example of cases) {
      it(`${example.placeholder ? 'blocks' : 'passes'} ${example.name}: ${example.why}`, async () => {
        const findings = await blockingFindings(example);
        assert.equal(findings.length > 0, example.placeholder, JSON.stringify(findings));
      });
    }
  });
}
