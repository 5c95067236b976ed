import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { CLIENTS, describeBlock, findClient, relayThroughAgent } from '../../../../features/agents/index.js';

const BLOCK = describeBlock({ description: 'Red.', report: 'summary.md' }, 1, 3);
const printed = (name, answer, event) => JSON.parse(JSON.stringify(findClient(name).write(answer, event).lines));

describe("the clients' protocols", () => {
  it("take no block that comes back as a prompt for the user's word", () => {
    for (const client of CLIENTS) {
      const isIgnored = (prompt) => client.read({ prompt }, 'user-prompt-submit', {}).isIgnored;
      const prompts = [BLOCK, relayThroughAgent({ message: 'Unverified.' }).block, 'Ask Sentinel'];
      assert.deepEqual(prompts.map(isIgnored), [true, true, false], client.name);
    }
  });

  it('give Codex no context at a stop, and Gemini CLI JSON even for nothing', () => {
    assert.deepEqual(printed('codex', { context: 'Note.', message: 'Note.' }, 'stop'), [{ systemMessage: 'Note.' }]);
    assert.deepEqual(printed('gemini', {}, 'stop'), [{}]);
  });

  it("gate a subagent of Copilot's at one of its two stops", () => {
    const fields = { sessionId: 's1', agentId: 'a1', agentType: 'explore' };
    const [stop, own] = ['stop', 'subagent-stop'].map((event) => findClient('copilot').read(fields, event, {}));
    assert.deepEqual([stop.isIgnored, own.isIgnored, own.agentId, own.agentType], [true, false, 'a1', 'explore']);
  });

  it("do not take Claude Code in Copilot's shell for Copilot", () => {
    const env = { COPILOT_CLI: '1', COPILOT_PROJECT_DIR: '/work' };
    assert.equal(findClient('copilot').isCaller({ session_id: 's1' }, env), false);
  });

  it('give Cursor its context, and let the prompt through', () => {
    assert.deepEqual(printed('cursor', { context: 'News.' }, 'session-start'), [{ additional_context: 'News.' }]);
    assert.deepEqual(printed('cursor', { context: '' }, 'user-prompt-submit'), [{ continue: true }]);
  });
});
