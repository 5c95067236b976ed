import assert from 'node:assert/strict';
import fc from 'fast-check';
import { sortNaturally } from '../../../platform/text/order.js';

const sortIds = (ids) => sortNaturally(ids, (id) => id);

describe('sorting ids', () => {
  it('counts numbers by their value, whatever the letter case', () => {
    const ids = ['1.2', '1.10', 'T1', 't2', 'T2a', 'T003', 'T10', 'WAVE-1'];
    assert.deepEqual(sortIds(ids.toReversed()), ids);
  });

  it("gives the order of English's collation", () => {
    const { compare } = new Intl.Collator('en', { numeric: true });
    const id = fc.stringMatching(/^(?:T|TASK-|US)?\d{1,3}[a-c]?(?:[.-]\d{1,2})?$/);
    fc.assert(
      fc.property(fc.array(id), (ids) => assert.deepEqual(sortIds(ids), ids.toSorted(compare))),
      { seed: 1 },
    );
  });
});
