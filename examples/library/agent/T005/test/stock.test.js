import assert from 'node:assert/strict';
import { test } from 'node:test';
import { countOnShelf } from '../src/stock.js';

await test('leaves out the books that are lent', () => {
  assert.equal(countOnShelf([{ title: 'Emma' }, { title: 'Kim', lentTo: 7 }]), 1);
});
