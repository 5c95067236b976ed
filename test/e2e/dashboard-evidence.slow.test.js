import assert from 'node:assert/strict';
import path from 'node:path';
import { after, afterEach, before, describe, it } from 'mocha';
import { environmentOn, layStage, releases } from '../releases/stage.js';
import { openBrowser, stopDashboards, visit } from '../support/dashboard.js';
import { tempFolder } from '../support/folders.js';
import { projectAt } from '../support/project.js';
import { MARKUP, runStorefront } from '../support/storefront.js';

const squeeze = (text) => text.replace(/\s+/g, ' ').trim();
const readItems = async (within, role = 'listitem') => (await within.getByRole(role).allInnerTexts()).map(squeeze);

describe("the dashboard's evidence in Chromium", () => {
  let browser;
  let shop;
  let ui;
  before(async function () {
    this.timeout(400_000);
    [browser, shop] = await Promise.all([openBrowser(), runStorefront()]);
    ui = await visit(browser, shop);
  });
  after(() => Promise.all([browser?.close(), stopDashboards()]));
  afterEach(async () => {
    assert.equal(await ui.page.locator('main img, main script').count(), 0);
    assert.equal(await ui.page.evaluate('window.ran'), undefined);
    assert.deepEqual([await ui.listOverflows(), ui.faults.splice(0)], [[], []]);
  });

  it('opens a run with its verdict, its claims, and each changed function marked in the diff', async () => {
    await ui.open(shop.runs.T2);
    assert.match(
      await ui.page.locator('main > :nth-child(2)').innerText(),
      /^Failed the proof gate\s+.*1 of 3 changed functions checked/,
    );
    const claims = await readItems(ui.region('Claims'));
    assert.match(claims[0], /^Not met .*refund/);
    assert.ok(claims.some((claim) => /^Met .*discount/.test(claim)));

    const diff = ui.region("The task's diff");
    for (const [mark, tests, code] of [
      ['discount: checked', /takes off a tenth/, 'function discount'],
      ['isExpired: unchecked', /knows an old coupon/, 'function isExpired'],
      ['describeCoupon: never run', /No test enters it/, 'function describeCoupon'],
    ]) {
      const note = diff.getByRole('note', { name: mark });
      assert.match(await note.textContent(), tests);
      assert.ok((await note.evaluate((each) => each.nextElementSibling.textContent)).includes(code));
    }
  });

  it('puts the name and the message of the one failure in 41 first, as text', async () => {
    await ui.open(shop.runs.T3);
    assert.equal(await ui.page.getByRole('region').first().getAttribute('aria-label'), 'Failures');
    const [failure, ...others] = await readItems(ui.region('Failures'));
    assert.ok(
      failure.startsWith("The task's an empty parcel costs the minimum") && failure.includes(`No minimum ${MARKUP}`),
      failure,
    );
    assert.deepEqual(others, []);
    await ui.sees(`// ${MARKUP}`, ui.region("The task's diff"));
    await ui.page.getByText('test.log', { exact: true }).click();
    await ui.sees('weighs 40', ui.region('Steps and logs'));
  });

  it('marks an old and a flaky failure as such, in the words that status uses', async () => {
    await ui.open(shop.runs.T1);
    const failures = await readItems(ui.region('Failures'));
    assert.deepEqual(failures.map((each) => each.replace(/ It .*/, '')).sort(), [
      'Flaky reserves stock',
      'Old ships abroad',
    ]);
    const label = await ui.page.locator('.verdict .badge').innerText();
    assert.match((await shop.sentinel(['status'])).stdout, new RegExp(`T1 +✅ ${label} `));
  });

  it("shows what a model's repair cost, what was dropped of it, and what undo restores", async () => {
    await ui.open(shop.runs.T4);
    assert.equal(shop.runs.T4.cost_usd, 0.03);
    assert.match(squeeze(await ui.page.locator('.figures').innerText()), /12,000 \/ 600 .* \$0\.03$/);
    const attempt = ui.page.getByRole('article', { name: 'Attempt 1' });
    await ui.sees('$0.03', attempt);
    await ui.sees(/were dropped: .*count/, attempt);
    await ui.sees("The task's, repaired", ui.region('Failures'));
    await ui.sees(/sentinel undo T4 restores src\/cart.js .* leaves as they are: the task's own change/);
    assert.match((await shop.sentinel(['status', 'T4'])).stdout, /`sentinel undo T4` restores src\/cart.js/);
  });

  it('shows which ticked tasks are proven', async () => {
    await ui.go('now');
    await ui.sees('2 of 5 ticked tasks proven');
    for (const fold of await ui.page.locator('.waves details:not([open]) summary').all()) await fold.click();
    await ui.sees('T1', ui.region('Plan'));
    const tiles = await ui.page.locator('.task .spread').allTextContents();
    assert.deepEqual(tiles.sort(), [
      'T1Proven',
      'T2Failed',
      'T3Failed',
      'T4Proven',
      'T5Ticked, not verified',
      'T6Pending',
    ]);
  });

  it('counts how often a "done" was false, by kind, and what the models cost', async () => {
    await ui.go('trends');
    await ui.sees('3 of 4', ui.region('False “done”, by agent'));
    assert.deepEqual((await readItems(ui.region('False “done”, by kind'), 'row')).slice(1), [
      'Tests failed 2 66%',
      'A claim was not met 1 33%',
    ]);
    await ui.sees('$0.03', ui.page.locator('.figures'));
  });

  it('finds a run by a word of its title, a file, a label or its result', async () => {
    for (const [search, found] of [
      ['weight', 'T3'],
      ['test/coupons.test.js', 'T2'],
      ['US7', 'T3'],
      ['tier 2 required', 'T4'],
      ['wishlist', 'REVIEW'],
    ]) {
      await ui.go('runs');
      await ui.sees('5 runs');
      await ui.page.getByRole('searchbox').fill(search);
      await ui.sees('1 run,');
      assert.deepEqual(await readItems(ui.page, 'rowheader'), [found], search);
    }
  });

  it('lists a review, with its findings and tickets', async () => {
    await ui.go('runs?filter=reviews');
    await ui.sees('1 ticket');
    await ui.press('link', 'REVIEW');
    await ui.sees('src/Wishlist.js:2', ui.region('Findings'));
    await ui.sees(shop.runs.review.tickets[0].path, ui.region('Tickets'));
  });

  it("opens the task's diff after a rewritten history and git gc, and says why once its refs are gone", async () => {
    const collect = () => {
      shop.git('reflog', 'expire', '--expire=now', '--all');
      shop.git('gc', '--quiet', '--prune=now');
    };
    shop.git('reset', '--soft', shop.git('commit-tree', 'HEAD^{tree}', '-m', 'Squashed'));
    collect();
    assert.throws(() => shop.git('cat-file', '-e', shop.runs.T1.base.rev));
    await ui.open(shop.runs.T1);
    await ui.sees('price * 0.25', ui.region("The task's diff"));

    for (const ref of shop.git('for-each-ref', '--format=%(refname)', 'refs/sentinel').split('\n'))
      shop.git('update-ref', '-d', ref);
    collect();
    await ui.open(shop.runs.T2);
    await ui.sees('git no longer has the snapshot', ui.region("The task's diff"));
    await ui.sees('Never run', ui.region('Changed functions'));
  });

  it('refuses an address in plain words', async () => {
    await ui.go('run?task_id=T1');
    await ui.sees('This address names no run.');
    await ui.go('run?task_id=T1&run_id=gone');
    await ui.sees('There is no such run of T1.');
    await ui.go('runs');
    await ui.sees('5 runs');
    assert.ok(ui.faults.splice(0).every((fault) => /status of 40[04]/.test(fault)));
  });

  it('lets in no browser that has not opened the link, and leaves the key in no address', async () => {
    const stranger = await browser.newPage();
    await stranger.goto(ui.url);
    await ui.sees('Open the link that was printed', stranger);
    await stranger.goto(ui.link);
    await ui.sees('ticked tasks proven', stranger);
    assert.deepEqual([stranger.url(), await stranger.evaluate('document.cookie')], [`${ui.url}#now`, '']);
    await stranger.close();
  });

  for (const release of releases()) {
    it(`opens every run that ${release} stored`, async () => {
      const stage = tempFolder();
      layStage(stage, release);
      for (const name of ['task', 'wave', 'team', 'ended']) {
        const project = projectAt(path.join(stage, name));
        const old = await visit(browser, { sentinel: (args) => project.sentinel(args, { env: environmentOn(stage) }) });
        const { rows } = await old.get('runs');
        assert.ok(rows.length > 0);
        for (const { kind, task_id, run_id, standing } of rows) {
          await old.go(`${kind}?${new URLSearchParams({ task_id, run_id })}`);
          await old.sees(run_id, old.region('Steps and logs'));
          await old.sees(standing.label, old.page.locator('.verdict'));
          await old.page.locator('.loading').first().waitFor({ state: 'detached' });
          assert.deepEqual(await old.page.locator('.problem').allInnerTexts(), []);
        }
        assert.deepEqual(old.faults, []);
        await old.page.close();
      }
    });
  }
});
