import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { fixerEnvironment, gateEnvironment } from '../../../adapters/process/environment.js';

const KEYS = [
  'ANTHROPIC_API_KEY',
  'ANTHROPIC_AUTH_TOKEN',
  'OPENAI_API_KEY',
  'CLAUDE_CODE_OAUTH_TOKEN',
  'TEMPORAL_API_KEY',
];
const CALLER_STATE = ['GIT_DIR', 'GIT_INDEX_FILE', 'NODE_TEST_CONTEXT', 'FORCE_COLOR'];
const ORDINARY = ['PATH', 'GIT_SSH_COMMAND', 'DATABASE_PASSWORD'];
const NAMES = [...KEYS, ...CALLER_STATE, ...ORDINARY];
const caller = Object.fromEntries(NAMES.map((name) => [name, 'dummy']));
const kept = (env) => NAMES.filter((name) => name in env);

describe('environments', () => {
  it("give a gate neither keys nor the caller's repository", () => {
    assert.deepEqual(kept(gateEnvironment(caller)), ORDINARY);
    assert.equal(gateEnvironment(caller).CI, '1');
  });

  it('give a fixer its keys', () => {
    assert.deepEqual(kept(fixerEnvironment(caller)), [...KEYS, ...ORDINARY]);
  });
});
