import assert from 'node:assert/strict';
import { test } from 'node:test';
import { mayBorrow } from '../src/members.js';

await test('refuses a fourth loan', () => {
  assert.equal(mayBorrow({ loans: ['Emma'] }), true);
  assert.equal(mayBorrow({ loans: ['Emma', 'Dracula', 'Kim'] }), false);
});
