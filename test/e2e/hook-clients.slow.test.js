// What the gate does differently for each kind of client. `npm run test:clients` runs the real ones.
import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { readReports } from '../../features/report/reports.js';
import { tempFolder } from '../support/folders.js';
import { createProject } from '../support/project.js';
import { BROKEN, FIXED, NO_FIXERS, SHOP } from '../support/shop.js';

const CALLERS = {
  claude: () => ({ fields: { session_id: 's1' } }),
  cursor: (root) => ({ fields: { conversation_id: 's1', cursor_version: '3.7', workspace_roots: [root] } }),
  copilot: (root) => ({ fields: { sessionId: 's1', timestamp: 1 }, env: { COPILOT_PROJECT_DIR: root } }),
};

function shopUnder(client, config = {}) {
  const project = createProject({
    config: { gates: { test: 'node --test' }, ...NO_FIXERS, ...config },
    committed: { ...SHOP, 'src/cart.js': FIXED },
  });
  const { fields, env } = CALLERS[client](project.root);
  const fire = async (words, more, moreEnv) => {
    const options = { input: JSON.stringify({ ...fields, ...more }), env: { ...env, ...moreEnv } };
    const { stdout, stderr } = await project.sentinel(['hook', ...words.split(' ')], options);
    assert.doesNotMatch(stderr, /--base/);
    return Object.assign({}, ...stdout.split('\n').map((line) => JSON.parse(line || '{}')));
  };
  return {
    ...project,
    own: (event, ...rest) => fire(`${event} --agent ${client}`, ...rest),
    /** The same event through the hooks of Claude Code. */
    borrowed: fire,
    countRuns: async () => (await readReports(project.root)).manifests.length,
  };
}

describe('the gate behind several clients', () => {
  it("sends Cursor's agent back, and has it pass on the escalation that Cursor cannot show", async () => {
    const shop = shopUnder('cursor', { agents: { default: { max_retries: 1 } } });
    await shop.own('session-start');
    shop.write({ 'src/cart.js': BROKEN });
    assert.deepEqual(await shop.own('stop', { status: 'aborted' }), {});
    const { followup_message: block } = await shop.own('stop', { status: 'completed' });
    assert.match(block, /block 1 of 1[^]*adds the prices/);
    await shop.own('user-prompt-submit', { prompt: block });
    assert.match((await shop.own('stop')).followup_message, /repeat it to them[^]*Sentinel escalation/);
    assert.deepEqual(await shop.own('stop'), {});
    assert.equal(await shop.countRuns(), 2);
  });

  it("gates once when a client runs Claude Code's hooks too, and through those until its own have fired", async () => {
    const shop = shopUnder('copilot');
    await shop.borrowed('session-start');
    await shop.expect(0, ['init', '--agent', 'copilot']);
    shop.write({ 'src/cart.js': BROKEN });
    assert.match((await shop.borrowed('stop')).reason, /block 1 of 3/);
    assert.match((await shop.own('stop')).reason, /block 2 of 3/);
    assert.deepEqual(await shop.borrowed('stop'), {});
    assert.equal(await shop.countRuns(), 2);
  });

  it('escalates before the client would override it', async () => {
    const shop = shopUnder('claude', { agents: { default: { max_retries: 20 } } });
    const stop = () => shop.own('stop', {}, { CLAUDE_CODE_STOP_HOOK_BLOCK_CAP: '1' });
    shop.write({ 'src/cart.js': BROKEN });
    assert.match((await stop()).reason, /block 1 of 1/);
    assert.match((await stop()).systemMessage, /let go after 1 block/);
  });

  const UNREVIEWED = { gates: { test: 'node --test', review: { min_changed_lines: 0 } } };
  const GROWN = { 'src/cart.js': `${FIXED}export const CURRENCY = 'EUR';\n` };

  it('tells the user of a gate that was skipped, also through an agent', async () => {
    const shop = shopUnder('cursor', UNREVIEWED);
    await shop.own('session-start');
    shop.write(GROWN);
    assert.match((await shop.borrowed('stop')).followup_message, /Gate review is skipped/);
    assert.deepEqual(await shop.borrowed('stop'), {});
  });

  it("tells of a subagent's skipped gate when its parent stops on the same tree", async () => {
    const shop = shopUnder('claude', UNREVIEWED);
    const builder = { agent_id: 'a1', agent_type: 'builder' };
    await shop.own('session-start');
    await shop.own('subagent-start', builder);
    shop.write(GROWN);
    await shop.own('subagent-stop', builder);
    assert.match((await shop.own('stop')).systemMessage, /subagent a1 passed, but not every gate ran.*review/);
  });

  it('offers no flag in a shallow clone', async () => {
    const shop = shopUnder('claude');
    const cwd = tempFolder();
    shop.commit({ 'src/cart.js': BROKEN });
    shop.git('clone', '--quiet', '--depth=1', `file://${shop.root}`, cwd);
    assert.match((await shop.own('stop', { cwd })).systemMessage, /shallow clone.*fetch-depth: 0`\)\.$/);
  });

  it('offers no flag when an agent has only ticked a task', async () => {
    const shop = shopUnder('claude');
    await shop.own('session-start');
    shop.write({ 'tasks.md': shop.read('tasks.md').replace('[ ] TASK-007', '[x] TASK-007') });
    await shop.own('stop');
    assert.deepEqual((await readReports(shop.root)).manifests[0].warnings, [
      'Nothing changed since the base, so nothing was scanned.',
    ]);
  });
});
