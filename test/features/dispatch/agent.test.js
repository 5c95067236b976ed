import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { readEnding } from '../../../features/dispatch/agent/ending.js';
import { OutputReader } from '../../../features/dispatch/agent/read-output.js';
import { resolveAgentPrograms } from '../../../platform/config/agent-programs.js';
import { AGENT_PRESETS, PRESET_NAMES } from '../../../platform/config/presets.js';

function read(preset, ...lines) {
  const reader = new OutputReader(AGENT_PRESETS[preset]);
  for (const line of lines) reader.read(typeof line === 'string' ? line : JSON.stringify(line));
  return reader.end();
}

describe("an agent's output", () => {
  const step = {
    type: 'step_finish',
    part: { tokens: { input: 600, output: 40, reasoning: 10, cache: { read: 400, write: 0 } }, cost: 0.25 },
  };
  const usage = { input_tokens: 1200, cache_read_input_tokens: 800, output_tokens: 100 };
  const SPENDS = {
    claude: [0.5, { type: 'assistant', message: { usage } }, { type: 'result', total_cost_usd: 0.5, usage }],
    codex: [
      null,
      { type: 'turn.completed', usage: { input_tokens: 2000, cached_input_tokens: 800, output_tokens: 100 } },
    ],
    gemini: [null, { type: 'result', stats: { input_tokens: 2000, output_tokens: 100, input: 1200 } }],
    copilot: [null, 'Changes    +1 -0', 'Tokens     ↑ 2.0k (800 cached) • ↓ 100'],
    cursor: [null, { type: 'result', usage: { inputTokens: 1200, cacheReadTokens: 800, outputTokens: 100 } }],
    opencode: [0.5, step, step],
    aider: [
      0.5,
      'Tokens: 1.5k sent, 60 received. Cost: $0.25 message, $0.25 session.',
      'Tokens: 500 sent, 1k cache write, 2k cache hit, 40 received.',
      'Cost: $0.25 message, $0.50 session.',
    ],
  };
  for (const name of PRESET_NAMES) {
    it(`says what ${name} spent`, () => {
      const [cost, ...lines] = SPENDS[name];
      assert.deepEqual(read(name, ...lines).spend, { tokens: { input: 2000, output: 100 }, cost_usd: cost });
    });
  }

  it("gives the client's own error, unless it went on afterwards", () => {
    const failure = { type: 'error', error: { data: { message: 'Limit.' } } };
    assert.deepEqual(
      [read('opencode', step, failure).error, read('opencode', failure, step).error],
      ['Limit.', undefined],
    );
    assert.equal(read('codex', { type: 'turn.failed', error: { message: 'Limit.' } }).error, 'Limit.');
    const refusal = { type: 'result', is_error: true, result: 'Not logged in', total_cost_usd: 0 };
    const { words, spend } = read('claude', 'Warning', { type: 'system' }, refusal);
    assert.deepEqual([words, spend], ['Warning\nNot logged in', undefined]);
  });

  it('may be cut anywhere, or hold values of any type', () => {
    const line = JSON.stringify(step);
    for (let length = 0; length < line.length; length++)
      assert.equal(read('opencode', line.slice(0, length)).spend, undefined);
    for (const odd of [null, 'many', -1, [], {}, true]) {
      const events = ['step_finish', 'constructor', odd].map((type) => ({ type, part: { tokens: odd, cost: odd } }));
      assert.equal(read('opencode', ...events, { type: 'text', part: odd }).spend, undefined);
    }
  });
});

describe("the end of an agent's run", () => {
  const exit = (code, output = '') => ({ ending: { kind: 'exited', code }, output });
  const timeout = { ending: { kind: 'timed_out', afterMs: 1000 }, output: '' };
  const CASES = [
    ['unjudged', 'a clean exit with work', { hasChanged: true, hasWork: true }],
    ['empty', 'a clean exit with none', { reportsSpend: true, report: { spend: {} } }],
    ['crashed', 'an error after some work', { outcome: exit(1), hasChanged: true, hasWork: true, followsError: true }],
    ['crashed', 'a reported error with exit 0', { report: { error: 'Limit.' }, hasChanged: true, hasWork: true }],
    ['crashed', 'one error with no change', { outcome: exit(1) }],
    ['unavailable', 'a second error with no change', { outcome: exit(1), hasWork: true, followsError: true }],
    ['unavailable', 'a second clean exit with no answer', { reportsSpend: true, followsError: true }],
    ['unavailable', 'a missing program', { outcome: exit(127, 'bash: line 1: codex: command not found') }],
    ['unavailable', 'a timeout with no answer', { outcome: timeout, reportsSpend: true }],
    ['timed_out', 'any other timeout', { outcome: timeout }],
  ];
  for (const [expected, what, facts] of CASES) {
    it(`is ${expected} after ${what}`, () => {
      assert.equal(readEnding({ outcome: exit(0), report: {}, ...facts }).outcome, expected);
    });
  }
});

describe("an agent type's programs", () => {
  const list = (agents, type = 'default') =>
    resolveAgentPrograms({ agents }, type).map(({ name, withheldKeys = [] }) => [name, ...withheldKeys].join(' '));

  it('get no key that would replace their login, unless told to use it', () => {
    assert.deepEqual(list({ default: { preset: 'claude' } }, 'builder'), ['claude ANTHROPIC_API_KEY']);
    assert.deepEqual(list({ default: { command: 'claude -p --model opus' } }), ['claude ANTHROPIC_API_KEY']);
    assert.deepEqual(list({ default: { preset: 'claude', use_api_key: true } }, 'builder'), ['claude']);
    assert.deepEqual(list({ default: { command: './agent.sh' } }), ['default']);
  });

  it('are followed by their fallbacks, each once', () => {
    const paid = { preset: 'claude', use_api_key: true, fallback: 'codex' };
    assert.deepEqual(list({ default: { preset: 'claude', fallback: 'paid' }, paid }), [
      'claude ANTHROPIC_API_KEY',
      'paid',
      'codex OPENAI_API_KEY',
    ]);
    assert.deepEqual(list({ default: { command: 'a', fallback: 'b' }, b: { command: 'b', fallback: 'default' } }), [
      'default',
      'b',
    ]);
    assert.throws(() => list({ default: { command: 'a', fallback: 'codx' } }), /fallback codx is no entry/);
  });
});
