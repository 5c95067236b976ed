import assert from 'node:assert/strict';
import { test } from 'node:test';
import { findBooks } from '../src/catalogue.js';

await test('finds a book by part of its title', () => {
  assert.deepEqual(findBooks([{ title: 'Emma' }, { title: 'Dracula' }], 'drac'), [{ title: 'Dracula' }]);
});
