import assert from 'node:assert/strict';
import { test } from 'node:test';
import { validateToken } from '../src/auth.js';
import { issueToken } from '../src/tokens.js';

const token = issueToken('ada', 0);

test('a fresh token is valid', () => {
  assert.equal(validateToken(token, 60), true);
});

test('an expired token is refused', () => {
  assert.equal(validateToken(token, token.expiresAt + 10), false);
});

test('a token is still valid within the grace period', () => {
  const graceSeconds = 30;
  assert.equal(validateToken(token, token.expiresAt + 10, graceSeconds), true);
});

test('a token is refused after the grace period', () => {
  const graceSeconds = 30;
  assert.equal(validateToken(token, token.expiresAt + 45, graceSeconds), false);
});
