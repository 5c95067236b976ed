import assert from 'node:assert/strict';
import { after, afterEach, before, describe, it } from 'mocha';
import { bad, createTeam } from '../support/agents.js';
import { openBrowser, startDashboard, stopDashboards } from '../support/dashboard.js';
import { scriptedFixer } from '../support/scripted-fixer.js';
import { BROKEN, createShop, RESHAPED, START, TASKS } from '../support/shop.js';

const MARKUP = '<img src=x onerror="window.ran=1"><script>window.ran=1</script>';

describe('the dashboard in Chromium', () => {
  let browser;
  before(async () => (browser = await openBrowser()));
  after(() => browser?.close());
  afterEach(stopDashboards);

  /** `faults` gathers script errors, whatever the page's policy refused, and requests to anywhere else. */
  async function visit(project) {
    const { url, link } = await startDashboard(project);
    const page = await browser.newPage({ colorScheme: 'light' });
    const faults = [];
    page.setDefaultTimeout(60_000);
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    page.on('request', (request) => request.url().startsWith(url) || faults.push(request.url()));
    await page.goto(link);
    const sees = (text, within = page) => within.getByText(text).first().waitFor();
    const press = (role, name) => page.getByRole(role, { name, exact: true }).first().press('Enter');
    return { page, faults, sees, press };
  }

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
    await sees('It affects TASK-007', card);
    await assertInert();
    await page.waitForFunction(() => document.title.startsWith('(1)'));

    await press('button', 'Review');
    await sees('Sent review to TASK-003. Waiting for you.');
    await sees('SENTINEL CASCADE', card);
    assert.equal(shop.read('tasks.md'), tasks);
    await press('button', 'Approve');
    await sees('Nothing is waiting for you');
    assert.equal(await page.evaluate('document.activeElement.tagName'), 'MAIN');
    await sees('Passed, cascaded', page.getByRole('region', { name: 'Plan' }));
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
    assert.deepEqual([team.ticked(), faults], [[], []]);
  });

  it("overrides from the owner's link", async () => {
    const team = createTeam(
      { 'T1 Add `src/one.js`': [bad('one')] },
      { config: { agents: { default: { max_retries: 0 } } } },
    );
    await team.expect(5, ['run', '--all']);
    const { page, sees, press } = await visit(team);
    await press('button', 'Approve');
    await page.getByRole('dialog').getByRole('button', { name: /T1/ }).press('Enter');
    await sees('Sent approve to T1.');
    await team.expect(7, ['wait', 'RUN-ALL']);
  });
});
