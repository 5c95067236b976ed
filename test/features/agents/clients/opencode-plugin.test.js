// The plugin as an interactive OpenCode drives it. `npm run test:clients` runs it under `opencode run`.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, it } from 'mocha';
import { OPENCODE_PLUGIN } from '../../../../features/agents/clients/opencode-plugin.js';
import { tempFolder } from '../../../support/folders.js';
import { eventually } from '../../../support/runtime.js';

const HOOK = `echo "$2 $(cat)" >> calls; [ "$2" = stop ] && echo '{"block":"Red."}' || echo '{"context":"News."}'`;

async function startPlugin(program) {
  const directory = tempFolder({ 'plugin.mjs': OPENCODE_PLUGIN.render(program), 'hook.sh': HOOK });
  const [prompts, toasts] = [[], []];
  const client = {
    session: {
      get: async ({ path: { id } }) => ({ data: { parentID: id === 'child' ? 'main' : undefined } }),
      prompt: async (request) => ({ data: prompts.push(request) }),
    },
    tui: { showToast: async ({ body }) => toasts.push(body) },
  };
  const hooks = await (await import(path.join(directory, 'plugin.mjs'))).Sentinel({ client, directory });
  return {
    prompts,
    toasts,
    fire: (type, properties) => hooks.event({ event: { type, properties } }),
    say: async (sessionID) => {
      const parts = [{ id: 'prt_1', text: 'Go on' }];
      await hooks['chat.message']({ sessionID }, { message: { id: 'msg_1', agent: 'plan' }, parts });
      return parts.map(({ text }) => text);
    },
    listStops: () => readFileSync(path.join(directory, 'calls'), 'utf8').match(/(?<=^stop \{"session_id":")\w+/gm),
  };
}

describe("OpenCode's plugin", () => {
  it('sends a main agent back as the same agent, and neither a subagent nor one that was interrupted', async () => {
    const { say, fire, prompts, listStops } = await startPlugin('sh hook.sh');
    assert.deepEqual([await say('main'), await say('child')], [['Go on', 'News.'], ['Go on']]);
    await say('stopped');
    await fire('session.error', { sessionID: 'stopped', error: { name: 'MessageAbortedError' } });
    for (const sessionID of ['stopped', 'child', 'main', 'main']) await fire('session.idle', { sessionID });
    await eventually('the prompt', () => prompts.length > 0);
    assert.deepEqual([listStops(), prompts[0].body.agent, prompts[0].body.parts[0].text], [['main'], 'plan', 'Red.']);
  });

  it('warns when sentinel cannot run', async () => {
    const { say, toasts } = await startPlugin('./missing');
    assert.deepEqual(await say('main'), ['Go on']);
    assert.match(`${toasts[0].variant}: ${toasts[0].message}`, /^warning: .*nothing is verified/);
  });
});
