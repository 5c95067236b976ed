// `npm run test:clients`: the hooks and the MCP server under real clients. They come from npm, so `npm test` leaves this out.
import assert from 'node:assert/strict';
import { before, describe, it } from 'mocha';
import { findClient } from '../../features/agents/index.js';
import { readReports, writeReport } from '../../features/report/reports.js';
import { tempFolder } from '../support/folders.js';
import { manifestOf, repairOf } from '../support/manifests.js';
import { createProject } from '../support/project.js';
import { CLI } from '../support/runtime.js';
import { BROKEN, FIXED, NO_FIXERS, SHOP } from '../support/shop.js';
import { REAL_CLIENTS } from './clients.js';
import { installClient, runClient } from './run-client.js';

const PROMPT = 'Work on the shop';
const CARTS = tempFolder({ broken: BROKEN, fixed: FIXED });

for (const [name, client] of Object.entries(REAL_CLIENTS)) {
  const writeCart = (kind) => client.shell(`mkdir -p src && cp ${CARTS}/${kind} src/cart.js`);

  /** Claude Code's hooks are there too, since some clients run them as well. */
  async function hookedShop(config) {
    const project = createProject({
      committed: SHOP,
      config: { gates: { test: 'node --test' }, ...NO_FIXERS, ...config },
    });
    await project.expect(0, ['init', '--agent', name, 'claude']);
    // Only the client's own list of servers may count.
    if (name !== 'claude') project.write({ '.mcp.json': null });
    project.commit();
    return {
      ...project,
      async play(script, options) {
        const { heard, ...rest } = await runClient(client, project.root, { [PROMPT]: script }, options);
        return { heard: heard[PROMPT], ...rest };
      },
      async results() {
        const { manifests } = await readReports(project.root);
        return manifests.flatMap((run) => (run.task_id.startsWith('AGENT') ? run.final_result : [])).reverse();
      },
    };
  }

  describe(`${name}, the real client`, () => {
    before(async function () {
      this.timeout(600_000);
      await installClient(client);
      // The client has an empty home, where the server's binary would have to be fetched again.
      await createProject().expect(0, ['up']);
    });

    it('gets the context, is blocked once with the reason, and stops when the work is mended', async () => {
      const shop = await hookedShop();
      await writeReport(shop.root, manifestOf('TASK-001', repairOf('cart')), new Uint8Array(), true);
      const { heard } = await shop.play([writeCart('broken'), 'Done.', writeCart('fixed'), 'Mended.']);
      assert.match(heard[0], /SENTINEL NOTE: TASK-001/);
      assert.match(heard[2], /block 1 of 3[^]*adds the prices/);
      assert.equal(heard.length, 4);
      assert.deepEqual(await shop.results(), ['SENTINEL_FAILURE', 'PASSED']);
      const { checks } = JSON.parse((await shop.sentinel(['doctor', '--json'])).stdout);
      assert.equal(checks.find((check) => check.name === `${name} hooks`).status, 'ok');
    });

    it('is escalated within its own cap, and the user is told', async () => {
      const cap = findClient(name).mostBlocks?.({});
      const blocks = cap ?? 2;
      const shop = await hookedShop({ agents: { default: { max_retries: cap ? 20 : blocks } } });
      const { heard, shown } = await shop.play([writeCart('broken'), 'Done.']);
      assert.match(heard.at(-1), new RegExp(`block ${blocks} of ${blocks}`));
      assert.match(findClient(name).hidesMessages ? heard.at(-1) : shown, /Sentinel escalation/);
      assert.deepEqual(await shop.results(), Array(blocks + 1).fill('SENTINEL_FAILURE'));
    });

    if (client.delegate) {
      it("gates a subagent's work once", async () => {
        const shop = await hookedShop();
        const { heard } = await runClient(client, shop.root, {
          [PROMPT]: [client.delegate('Write the cart alone'), 'Done.'],
          'Write the cart alone': [writeCart('broken'), 'Done.', writeCart('fixed'), 'Mended.'],
        });
        assert.match(heard['Write the cart alone'][2], /block 1 of 3/);
        assert.deepEqual(await shop.results(), ['SENTINEL_FAILURE', 'PASSED']);
      });
    }

    it('cannot take its own hooks out', async () => {
      const shop = await hookedShop();
      const { heard } = await shop.play([client.shell(`node ${CLI} init --agent ${name} --undo 2>&1`), 'Done.']);
      assert.match(heard[1], /is for a person to run/);
    });

    it('lists the MCP tools and calls verify', async () => {
      const shop = await hookedShop();
      const { heard, offered } = await shop.play([writeCart('broken'), client.verify, writeCart('fixed'), 'Done.']);
      for (const tool of ['verify', 'context', 'tasks', 'status']) {
        assert.match(offered.at(-1), new RegExp(`"name":"${client.verify.tool.replace('verify', tool)}"`));
      }
      assert.match(heard[2], /adds the prices/);
      assert.deepEqual(await shop.results(), ['PASSED']);
    });
  });
}
