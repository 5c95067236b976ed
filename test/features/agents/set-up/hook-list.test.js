import assert from 'node:assert/strict';
import fc from 'fast-check';
import { describe, it } from 'mocha';
import { claude } from '../../../../features/agents/clients/claude.js';
import * as hookList from '../../../../features/agents/set-up/hook-list.js';

const withHooks = (json, program) => hookList.withHooks(claude, claude.hooks, json, program);
const withoutHooks = (json) => hookList.withoutHooks(claude, claude.hooks, json);
const theirs = (command) => ({ hooks: [{ type: 'command', command }] });
const commandsOf = (json, event) =>
  JSON.parse(json).hooks[event].flatMap(({ hooks }) => hooks.map(({ command }) => command));

describe('Claude Code settings', () => {
  it('keep their layout, gain the hooks once, and lose them again to the byte', () => {
    const groups = fc.array(fc.string().map(theirs), { minLength: 1, maxLength: 2 });
    const hooks = fc.dictionary(fc.constantFrom('Stop', 'SessionStart', 'UserPromptSubmit'), groups, { minKeys: 1 });
    const settings = fc.record(
      { env: fc.jsonValue({ maxDepth: 2 }), hooks, model: fc.string() },
      { requiredKeys: ['model'] },
    );
    const property = fc.property(
      settings,
      fc.constantFrom('', '  ', '    ', '\t'),
      fc.constantFrom('\n', '\r\n'),
      (value, indent, newline) => {
        const print = (each) => `${JSON.stringify(each, null, indent)}\n`.replaceAll('\n', newline);
        const merged = withHooks(print(value), 'sentinel');
        assert.equal(commandsOf(merged, 'SessionStart').at(-1), 'sentinel hook session-start');
        if (indent) assert.equal(merged, print(JSON.parse(merged)));
        assert.equal(withHooks(merged, 'sentinel'), merged);
        assert.equal(withoutHooks(merged), print(value));
      },
    );
    fc.assert(property, { seed: 1, numRuns: 100 });
  });

  it('follow an installation that has moved', () => {
    const moved = withHooks(withHooks(undefined, "node '/a b/dist/starter/cli.js'"), 'sentinel');
    assert.deepEqual(commandsOf(moved, 'SubagentStart'), ['sentinel hook subagent-start']);
    assert.equal(withoutHooks(moved), undefined);
  });

  it('gain the gates when an earlier install had none, with a deadline ahead of the timeout', () => {
    const earlier = { hooks: { SessionStart: [theirs('sentinel hook session-start')] } };
    const upgraded = withHooks(JSON.stringify(earlier, null, 2), 'sentinel');
    assert.deepEqual(commandsOf(upgraded, 'SessionStart'), ['sentinel hook session-start']);
    assert.deepEqual(commandsOf(upgraded, 'SubagentStop'), ['sentinel hook subagent-stop --deadline 3570']);
    assert.equal(JSON.parse(upgraded).hooks.PostToolUse[0].matcher, 'Agent|Task');

    const shortened = withHooks(upgraded.replace('3600', '300'), 'sentinel');
    assert.deepEqual(commandsOf(shortened, 'Stop'), ['sentinel hook stop --deadline 270']);
    assert.equal(withoutHooks(shortened), undefined);
  });

  it("keep a user's hooks that share a group with ours, or that call sentinel among other things", () => {
    const own = ['make && sentinel hook session-start', 'other-sentinel hook session-start'];
    const hooks = ['sentinel hook session-start', ...own].flatMap((command) => theirs(command).hooks);
    assert.deepEqual(
      commandsOf(withoutHooks(JSON.stringify({ hooks: { SessionStart: [{ hooks }] } })), 'SessionStart'),
      own,
    );
  });

  it('are refused when they have another shape', () => {
    for (const json of ['[]', '{"hooks":[]}', '{"hooks":null}', '{"hooks":{"SessionStart":{}}}', '{"a":1,}']) {
      assert.throws(() => withHooks(json, 'sentinel'), /left untouched/);
    }
  });
});
