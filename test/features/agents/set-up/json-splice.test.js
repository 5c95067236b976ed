import assert from 'node:assert/strict';
import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { describe, it } from 'mocha';
import { addValue, removeValue } from '../../../../features/agents/set-up/json-splice.js';

function read(json) {
  const errors = [];
  const value = parse(json ?? '{}', errors, { allowTrailingComma: true });
  assert.deepEqual(errors, [], json);
  return { ...value };
}

describe('an edit of JSON with comments', () => {
  it('changes one key, and keeps every comment', () => {
    const gap = fc.constantFrom('', ' ', '\n  ', '\r\n\t', ' // note, }\n', '/* note, */', '\n// note\n  ');
    const property = fc.property(
      fc.array(fc.tuple(gap, gap), { maxLength: 3 }),
      gap,
      gap,
      fc.boolean(),
      (gaps, inner, outer, hasComma) => {
        const members = gaps.map(([before, after], index) => `${before}"k${index}": ${index}${after}`);
        const json = `${outer}{${members.join(',')}${hasComma && members.length > 0 ? ',' : ''}${inner}}`;
        const added = addValue(json, ['ours'], 1);
        assert.deepEqual(read(added), { ...read(json), ours: 1 });
        for (const key of Object.keys(read(added))) {
          const { [key]: _gone, ...rest } = read(added);
          const removed = removeValue(added, [key]);
          assert.deepEqual(read(removed), rest);
          assert.deepEqual((removed ?? '').match(/note/g), json.match(/note/g));
        }
      },
    );
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});
