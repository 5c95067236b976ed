import assert from 'node:assert/strict';
import { chmodSync } from 'node:fs';
import { after, afterEach, before, describe, it } from 'mocha';
import { bad, createTeam } from '../support/agents.js';
import { openBrowser, stopDashboards, visit as visitIn } from '../support/dashboard.js';
import { tempFolder } from '../support/folders.js';
import { startOllamaStandIn } from '../support/model-servers.js';
import { scriptedFixer } from '../support/scripted-fixer.js';
import { stopHomes, tempHome } from '../support/runtime.js';
import { BROKEN, createShop, FIXED, RESHAPED, START, TASKS } from '../support/shop.js';
import { MARKUP } from '../support/storefront.js';

/** A single edit is taken only where three tests run the function. */
const TOTALS = `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { total } from '../src/cart.js';

for (const price of [5, 7, 11]) test(\`totals \${price}\`, () => assert.equal(total([price, 1]), price + 1));
`;

describe('the dashboard in Chromium', () => {
  let browser;
  before(async () => (browser = await openBrowser()));
  after(() => browser?.close());
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    await stopDashboards();
    await stopHomes();
  });
  const visit = (project) => visitIn(browser, project);

  it('approves a paused cascade by keyboard, sees the run finish, and keeps markup inert', async () => {
    const fixer = scriptedFixer({ write: { 'src/cart.js': `${RESHAPED}// ${MARKUP}\n` }, say: MARKUP });
    const tasks = TASKS.replace('Add up a cart', `Add up ${MARKUP}`);
    const shop = createShop(BROKEN, { ...fixer.config(), mode: 'human-gated' }, { 'tasks.md': tasks });
    const { page, faults, sees, press } = await visit(shop);
    const assertInert = async () => {
      assert.equal(await page.locator('main img, main script').count(), 0);
      assert.equal(await page.evaluate('window.ran'), undefined);
    };
    await sees('No runs yet');
    await sees('Ticked, not verified');

    const paused = await shop.expect(5, START);
    const card = page.getByRole('article', { name: 'TASK-003 needs a decision' });
    await sees(`Add up ${MARKUP}`, card);
    await sees(`// ${MARKUP}`, card);
    await sees('Adds a note to TASK-007.', card);
    await assertInert();
    await page.waitForFunction(() => document.title.startsWith('(1)'));

    await press('button', 'Review');
    await sees('Sent review to TASK-003. Waiting for a decision.');
    await sees('SENTINEL CASCADE', card);
    assert.equal(shop.read('tasks.md'), tasks);
    await press('button', 'Approve');
    await sees('Nothing is waiting for you');
    assert.equal(await page.evaluate('document.activeElement.tagName'), 'MAIN');
    await sees('1 of 1 ticked task proven');
    await shop.expect(2, ['wait', 'TASK-003']);
    assert.match(shop.read('tasks.md'), /TASK-007 .*\n.*SENTINEL CASCADE/);

    await press('link', 'Trends');
    await sees('src/cart.js::total signature changed', page.getByRole('region', { name: 'Cascades' }));
    await sees('100%');
    await press('link', 'TASK-003');
    const attempt = page.getByRole('article', { name: 'Attempt 1' });
    await sees('Kept', attempt);
    await sees('function', attempt.locator('.added .hljs-keyword'));
    const workflow = await page.getByRole('link', { name: 'Open in Temporal' }).getAttribute('href');
    assert.ok(workflow.endsWith(`/workflows/${paused.workflow_id}`), workflow);
    await assertInert();

    await press('button', 'Dark theme');
    await page.reload();
    await page.locator('html[data-theme=dark]').waitFor();
    assert.deepEqual(faults, []);
    await stopDashboards();
    await sees('this may be out of date');
  });

  it('gives an escalated agent another round, and halts it only once that is confirmed', async () => {
    const team = createTeam(
      { 'T1 Add `src/one.js`': [bad('one')] },
      { config: { agents: { default: { max_retries: 0 } } } },
    );
    await team.expect(5, ['run', '--all']);
    const { page, faults, sees, press } = await visit(team);
    await sees('1 run needs your decision');
    await sees('export const one = 2;');
    await sees('2 !== 1');

    await press('button', 'Approve');
    await sees('even if it still fails', page.getByRole('dialog'));
    await page.keyboard.press('Escape');
    await press('button', 'Retry');
    await sees('Not accepted after 2 runs');
    assert.equal(team.calls('T1').length, 2);

    await press('button', 'Halt');
    await press('button', 'Halt T1');
    await sees('Sent halt to T1. Halted.');
    await team.expect(6, ['wait', 'RUN-ALL']);
    await press('link', 'Trends');
    await sees(/default\s*2 of 2\s*100%\s*Tests failed \(2\)/);
    assert.deepEqual([team.ticked(), faults], [[], []]);
  });

  it('promises no note when auto_update_tasks is off, and writes none', async () => {
    const fixer = scriptedFixer({ write: { 'src/cart.js': RESHAPED } });
    const config = {
      ...fixer.config(),
      mode: 'human-gated',
      cascade: { auto_update_tasks: false },
    };
    const shop = createShop(BROKEN, config);
    await shop.expect(5, START);
    const { page, sees, press, listOverflows } = await visit(shop);
    await sees('Writes no note to TASK-007');
    assert.doesNotMatch(await page.locator('main').innerText(), /Adds a note|notes that it would add/);
    assert.deepEqual(await listOverflows(), []);
    await press('button', 'Approve');
    await sees('Nothing is waiting for you');
    assert.equal(shop.read('tasks.md'), TASKS);
  });

  it('shows the error of an agent that crashed, who waits for it, and stops the dispatch', async () => {
    const event = {
      type: 'result',
      result: `Out of credit ${MARKUP}`,
      total_cost_usd: 0.25,
      usage: { output_tokens: 7 },
    };
    const bin = tempFolder({ claude: `#!/bin/sh\necho '${JSON.stringify(event)}'\nexit 3\n` });
    chmodSync(`${bin}/claude`, 0o755);
    const config = { agents: { default: { command: `${bin}/claude -p` } } };
    const team = createTeam({ 'T1 Add `src/one.js`': [], 'T2 Add `src/two.js` (depends on T1)': [] }, { config });
    const dispatch = await team.expect(5, ['run', '--all', '--onto', 'Nightly']);
    const { page, faults, open, sees, press, listOverflows } = await visit(team);
    await open(dispatch.runs[0]);
    const card = page.getByRole('article', { name: 'T1 needs a decision' });
    await sees('cannot work', card);
    await sees('7 tokens, $0.25', page.getByRole('region', { name: 'Agent runs' }));
    await sees(`Out of credit ${MARKUP}`, card);
    assert.deepEqual(await listOverflows(), []);

    await open(dispatch);
    await sees('claude cannot work', page.getByRole('region', { name: 'Tasks' }).locator('.badge'));
    await sees('T2 has not started: it waits for T1.');
    await sees('The work lands on the branch Nightly.');
    assert.deepEqual(await listOverflows(), []);
    await press('button', 'Stop');
    await press('button', 'Stop RUN-ALL');
    await sees('RUN-ALL has ended. Halted.');
    await open(dispatch.runs[0]);
    await sees(`Out of credit ${MARKUP}`, page.getByRole('region', { name: 'Failures' }));
    assert.deepEqual([await page.evaluate('window.ran'), faults], [undefined, []]);
  });

  it("follows a slow gate's output, says when the worker has stopped, resumes, and stops a run or a review once that is confirmed", async () => {
    const home = tempHome();
    const password = 'k3Jd8sPq2LmZx9Vb';
    const gates = { compile: 'true', test: 'sh slow.sh', lint: 'true' };
    const project = createShop(
      FIXED,
      { gates },
      { 'slow.sh': 'echo "warming up with $MAIL_PASSWORD"; sleep 600; node --test\n' },
    );
    const shop = { sentinel: (args, env) => project.sentinel(args, { env: { ...home.env, ...env } }) };
    const { page, faults, region, sees, press, listOverflows } = await visit(shop);
    const command = shop.sentinel(START, { MAIL_PASSWORD: password });
    await region('Under way').getByRole('link').click();

    const verdict = page.getByRole('article', { name: 'Verdict' });
    await sees(/^warming up with MASKED/, verdict);
    await sees(/^Gate test: /, verdict);
    await sees(/^for ([2-9]|\d\d) s$/, verdict);
    const statuses = () => region('Gates').locator('.badge').allInnerTexts();
    assert.deepEqual((await statuses()).slice(0, 4), ['Passed', 'Running', 'No result yet', 'No result yet']);
    await sees(/Task changed\s*1 file/);
    await sees('function total', region("The task's diff"));
    assert.ok(!(await page.content()).includes(password));
    assert.deepEqual(await listOverflows(), []);

    // A command that follows the run would start the worker again.
    command.kill('SIGKILL');
    await command;
    process.kill(home.record('worker').pid, 'SIGKILL');
    await sees("Sentinel's worker has stopped, so this run is not moving. Nothing is lost: sentinel wait TASK-003");
    assert.ok(!(await statuses()).includes('Running'));
    assert.match((await shop.sentinel(['status'])).stdout, /Not moving\. Sentinel's worker has stopped/);
    assert.deepEqual(await listOverflows(), []);
    await press('link', 'Now');
    await sees('so TASK-003 is not moving');
    await page.goBack();
    await sees('so this run is not moving');
    await press('button', 'Resume');
    await sees('In progress', verdict);

    await press('button', 'Stop');
    await sees('Ends the run with no verdict', page.getByRole('dialog'));
    await page.keyboard.press('Escape');
    assert.match((await shop.sentinel(['status'])).stdout, /In progress/);
    await press('button', 'Stop');
    await press('button', 'Stop TASK-003');
    await sees('Halted', verdict);
    assert.equal(project.read('src/cart.js'), FIXED);

    project.commit();
    const review = shop.sentinel(['review']);
    await press('link', 'Now');
    await region('Under way')
      .getByRole('link', { name: /REVIEW/ })
      .click();
    await sees(/^warming up/, verdict);
    await press('button', 'Stop');
    await press('button', 'Stop REVIEW');
    await sees('Halted', verdict);
    assert.deepEqual([(await review).exitCode, faults], [6, []]);
  });

  it("names a hooked client in the trends, and a single edit as no fixer's work", async () => {
    // The base has other code, since a single edit may not take back the task's change.
    const loop = 'let all = 0;\n  for (const each of prices) all += each;\n  return all;';
    const shop = createShop(FIXED.replace(/return prices\.reduce.*/, loop), {}, { 'test/totals.test.js': TOTALS });
    shop.commit();
    const hook = (event) =>
      shop.sentinel(['hook', event], { input: JSON.stringify({ session_id: 's1', cwd: shop.root }) });
    await hook('session-start');
    shop.write({ 'src/cart.js': BROKEN });
    await hook('stop');
    shop.write({ 'src/cart.js': FIXED.replace('sum + price', 'sum * price') });
    const ollama = await startOllamaStandIn('I am not sure.');
    const repaired = await shop.expect(0, START, { env: { OLLAMA_HOST: ollama.url } }).finally(() => ollama.close());
    const { go, open, region, sees } = await visit(shop);
    await open(repaired);
    await sees('Passed after a single edit');
    await sees('A single edit, found with no model');
    await go('trends');
    await sees(/claude\s*1 of 1/, region('False “done”, by agent'));
  });
});
