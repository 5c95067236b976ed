// Times the dashboard's first view in Chromium. With 5,000 runs it may take 3 times as long as with 500.
import { loadavg } from 'node:os';
import '../test/support/clean-environment.js';
import { filesOf, openBrowser, startDashboard, stopDashboards } from '../test/support/dashboard.js';
import { createProject } from '../test/support/project.js';
import { scriptedFixer } from '../test/support/scripted-fixer.js';
import { stopSharedHome } from '../test/support/shared-home.js';
import { BROKEN, cart, createShop, FIXED, START } from '../test/support/shop.js';

const SIZES = [500, 5000];
const TASKS = 100;
const ROUNDS = 5;
const ALLOWED_RATIO = 3;
const MINUTE_MS = 60_000;

/** The manifest of a real run with two attempts, so that the copies have a real size. */
async function sampleManifest() {
  const fixer = scriptedFixer(...[cart({ start: '2' }), FIXED].map((source) => ({ write: { 'src/cart.js': source } })));
  try {
    return await createShop(BROKEN, fixer.config()).expect(0, START);
  } finally {
    await stopSharedHome();
  }
}

function projectWith(count, sample) {
  const runs = Array.from({ length: count }, (_, at) => ({
    ...sample,
    task_id: `T${at % TASKS}`,
    run_id: `run-${at}`,
    timestamp: new Date(Date.now() - at * MINUTE_MS).toISOString(),
  }));
  const tasks = runs.slice(0, TASKS).map(({ task_id: id }) => `- [x] ${id} [P] Add src/${id}.js\n`);
  return createProject({ committed: { 'tasks.md': tasks.join('') }, uncommitted: filesOf(runs) });
}

/** Milliseconds until the plan shows every task verified, which takes every manifest to know. */
async function timeViews(browser, project, count) {
  const [first, second] = [await browser.newPage(), await browser.newPage()];
  const view = async (page, url) => {
    await page.goto(url);
    const wanted = `${TASKS} of ${TASKS} tasks verified`;
    await page.waitForFunction((text) => document.body.textContent.includes(text), wanted);
    return performance.now();
  };
  const commandAt = performance.now();
  const { link: url, get } = await startDashboard(project);
  const listeningAt = performance.now();
  const shownAt = await view(first, url);
  await first.close();
  const againAt = performance.now();
  const shownAgainAt = await view(second, url);
  await second.close();
  const { total_runs: total, damaged_runs: damaged } = await get('overview');
  if (total !== count || damaged > 0) throw new Error(`It read ${total} of ${count} runs, ${damaged} of them damaged.`);
  await stopDashboards();
  return {
    'From the command': shownAt - commandAt,
    'From the first request': shownAt - listeningAt,
    'A second tab': shownAgainAt - againAt,
  };
}

const sample = await sampleManifest();
const cases = SIZES.map((count) => ({ count, project: projectWith(count, sample), rounds: [] }));
const browser = await openBrowser();
try {
  for (let round = 0; round < ROUNDS; round++)
    for (const { count, project, rounds } of cases) rounds.push(await timeViews(browser, project, count));
} finally {
  await stopDashboards();
  await browser.close();
}

const median = (values) => values.toSorted((one, other) => one - other)[Math.floor(values.length / 2)];
for (const measure of Object.keys(cases[0].rounds[0])) {
  const [few, many] = cases.map(({ rounds }) => median(rounds.map((times) => times[measure])));
  const figures = `${few.toFixed(0)} ms with ${SIZES[0]} runs, ${many.toFixed(0)} ms with ${SIZES[1]}`;
  console.log(`${measure}: ${figures}, ratio ${(many / few).toFixed(2)}`);
  if (many / few > ALLOWED_RATIO) process.exitCode = 1;
}
console.log(`Medians of ${ROUNDS} rounds; load average ${loadavg()[0].toFixed(1)}`);
