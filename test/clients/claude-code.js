// `npm run test:clients`: the hooks that only Claude Code has, under the real client.
import assert from 'node:assert/strict';
import path from 'node:path';
import { before, describe, it } from 'mocha';
import { readReports, writeReport } from '../../features/report/reports.js';
import { manifestOf, repairOf } from '../support/manifests.js';
import { createProject } from '../support/project.js';
import { eventually } from '../support/runtime.js';
import { BROKEN, FIXED, NO_FIXERS, SHOP } from '../support/shop.js';
import { REAL_CLIENTS } from './clients.js';
import { installClient, runClient } from './run-client.js';

const runClaude = (root, scripts) => runClient(REAL_CLIENTS.claude, root, scripts);
const countOf = (text, words) => text.split(words).length - 1;

async function hookedShop() {
  const project = createProject({ committed: SHOP, config: { gates: { test: 'node --test' }, ...NO_FIXERS } });
  await project.expect(0, ['init', '--claude']);
  project.commit();
  return {
    ...project,
    writeCart: (content) => ({ tool: 'Write', input: { file_path: path.join(project.root, 'src/cart.js'), content } }),
    results: async () => (await readReports(project.root)).manifests.map((run) => run.final_result).reverse(),
  };
}

const delegate = (inBackground) => ({
  tool: 'Agent',
  input: {
    description: 'Write the cart',
    prompt: 'Write the cart alone',
    subagent_type: 'general-purpose',
    run_in_background: inBackground,
  },
});

describe('the hooks under Claude Code', () => {
  before(async () => {
    await installClient(REAL_CLIENTS.claude);
    // The client has an empty home, where the server's binary would have to be fetched again.
    await createProject().expect(0, ['up']);
  });

  for (const place of ['foreground', 'background']) {
    it(`escalate a ${place} subagent to its parent and to the user, once`, async () => {
      const shop = await hookedShop();
      const onceWritten = () => eventually('the cart', () => shop.has('src/cart.js') && 'Noted.');
      const { heard, shown: output } = await runClaude(shop.root, {
        'Have the cart written': [delegate(place === 'background'), onceWritten],
        'Write the cart alone': [shop.writeCart(BROKEN), 'Done.'],
      });
      const shown = output.split('\n').filter((line) => line.includes('"type":"system"'));
      const [parent, subagent] = Object.values(heard).map((requests) => requests.at(-1));
      assert.match(subagent, /block 3 of 3/);
      assert.equal(countOf(parent, 'Sentinel escalation: the general-purpose subagent'), 1);
      assert.doesNotMatch(parent, /did not accept/);
      assert.equal(shown.filter((line) => line.includes('Sentinel escalation')).length, 1);
      assert.equal(
        shown.some((line) => line.includes('not verified yet')),
        place === 'background',
      );
      assert.deepEqual(await shop.results(), Array(4).fill('SENTINEL_FAILURE'));
    });
  }

  it('keep a task open while its work fails', async () => {
    const shop = await hookedShop();
    const create = { tool: 'TaskCreate', input: { subject: 'Cart', description: 'Add up the cart' } };
    const complete = { tool: 'TaskUpdate', input: { taskId: '1', status: 'completed' } };
    const script = [create, shop.writeCart(BROKEN), complete, shop.writeCart(FIXED), complete, 'Done.'];
    const { heard } = await runClaude(shop.root, { 'Work the list': script });
    assert.match(heard['Work the list'][3], /block 1 of 3[^]*adds the prices/);
    assert.deepEqual(await shop.results(), ['SENTINEL_FAILURE', 'PASSED']);
  });

  it('give the context to the agent and to its subagent', async () => {
    const shop = await hookedShop();
    await writeReport(shop.root, manifestOf('TASK-003', repairOf('cart')), new Uint8Array(), true);
    const { heard } = await runClaude(shop.root, {
      'Look around': [delegate(false), 'Seen.'],
      'Write the cart alone': ['Nothing to do.'],
    });
    for (const [first] of Object.values(heard)) assert.match(first, /SENTINEL NOTE: TASK-003/);
    assert.deepEqual(await shop.results(), ['PASSED']);
  });
});
