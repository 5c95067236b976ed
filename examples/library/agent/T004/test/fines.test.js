import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fineCents } from '../src/fines.js';

await test('charges from the renewed due date', () => {
  assert.equal(fineCents({ lentOn: 100, renewals: 1 }, 131), 60);
});
