import assert from 'node:assert/strict';
import { test } from 'node:test';
import { dueDay } from '../src/loans.js';

await test('lends for two weeks', () => {
  assert.equal(dueDay(100), 114);
});

await test('adds two weeks for each renewal', () => {
  assert.equal(dueDay(100, 2), 142);
});
