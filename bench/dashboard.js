// Times the dashboard in Chromium: the list of 5,000 runs against that of 500, and a huge run against a small one.
import { loadavg } from 'node:os';
import '../test/support/clean-environment.js';
import { runFolder } from '../features/runs/folders.js';
import { filesOf, openBrowser, startDashboard, stopDashboards } from '../test/support/dashboard.js';
import { createProject } from '../test/support/project.js';
import { scriptedFixer } from '../test/support/scripted-fixer.js';
import { stopSharedHome } from '../test/support/shared-home.js';
import { BROKEN, cart, createShop, FIXED, NO_FIXERS, START } from '../test/support/shop.js';

const SIZES = [500, 5000];
const TASKS = 100;
const ROUNDS = 5;
const ALLOWED_RATIO = 2;
const MINUTE_MS = 60_000;
const LOG_LINE = 'one more line of a long log, as tests print them.\n';
const RUNS = [
  { name: 'a small run', files: 5, logBytes: 5000 },
  { name: 'a huge one', files: 500, logBytes: 50_000_000 },
];

/** The manifest of a real run with two attempts, so that the copies have a real size. */
function sampleManifest() {
  const fixer = scriptedFixer(...[cart({ start: '2' }), FIXED].map((source) => ({ write: { 'src/cart.js': source } })));
  return createShop(BROKEN, fixer.config()).expect(0, START);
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

/** A real run whose gate prints that much. Sentinel keeps only the two ends, so the whole is then put in their place. */
async function makeRun({ files, logBytes }) {
  const source = Array.from({ length: 40 }, (_, at) => `export const limit${at} = ${at};\n`).join('');
  const project = createProject({
    config: { gates: { test: `yes '${LOG_LINE.trim()}' | head -c ${logBytes}; exit 1` }, ...NO_FIXERS },
    committed: { 'README.md': 'A shop.\n' },
    uncommitted: Object.fromEntries(Array.from({ length: files }, (_, at) => [`src/part-${at}.js`, source])),
  });
  const { task_id, run_id } = await project.expect(1, ['start']);
  project.write({ [`${runFolder(task_id, run_id)}/test.log`]: LOG_LINE.repeat(logBytes / LOG_LINE.length) });
  return { project, files, hash: `run?${new URLSearchParams({ task_id, run_id })}` };
}

/** Logs a tab in without loading the page, whose first view would read the runs before the clock starts. */
async function prepareTab(page, { url, headers }) {
  const [name, value] = headers.Cookie.split('=');
  await page.context().addCookies([{ name, value, url }]);
  await page.addInitScript((token) => localStorage.setItem('sentinel-token', token), headers['X-Sentinel-Token']);
}

async function time(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

const waitForText = (page, wanted) => page.waitForFunction((text) => document.body.textContent.includes(text), wanted);

async function timeList(browser, { project, count }) {
  const tabs = [await browser.newPage(), await browser.newPage()];
  let dashboard;
  const starting = await time(async () => (dashboard = await startDashboard(project)));
  const views = [];
  for (const page of tabs) {
    await prepareTab(page, dashboard);
    views.push(
      await time(() => page.goto(`${dashboard.url}#runs`).then(() => waitForText(page, `${count} runs, page 1`))),
    );
    await page.close();
  }
  const { damaged_runs: damaged } = await dashboard.get('overview');
  if (damaged > 0) throw new Error(`${damaged} of the runs are damaged.`);
  await stopDashboards();
  return { 'From the command': starting + views[0], 'The first tab': views[0], 'A second tab': views[1] };
}

async function timeRun(browser, { project, files, hash }, round) {
  const [page, dashboard] = [await browser.newPage(), await startDashboard(project)];
  await prepareTab(page, dashboard);
  const times = {
    'The run, until its diff shows': await time(() =>
      page.goto(`${dashboard.url}#${hash}`).then(() => waitForText(page, 'limit39')),
    ),
    'Its log, opened and scrolled to the end': await time(async () => {
      await page.getByText('test.log', { exact: true }).dispatchEvent('click');
      await page.locator('.folds .output').evaluate((box) => box.scrollTo(0, box.scrollHeight));
    }),
  };
  if (round === 0 && files > 100) await scrollThrough(page, files);
  await page.close();
  await stopDashboards();
  return times;
}

/** Scrolls by a screen each frame, until the last file is in view. */
async function scrollThrough(page, files) {
  const frames = await page.evaluate(async (wanted) => {
    const diffs = document.getElementsByClassName('diff');
    const spans = [];
    const deadline = performance.now() + 100_000;
    while (diffs.length < wanted || diffs[wanted - 1].getBoundingClientRect().top > innerHeight) {
      const start = performance.now();
      if (start > deadline)
        throw new Error(`Scrolling reached ${diffs.length} of ${wanted} files in ${spans.length} frames.`);
      // A reader stops at the end of what has come, and waits for more.
      const left = diffs[diffs.length - 1].getBoundingClientRect().bottom - innerHeight / 2;
      scrollBy(0, Math.min(left, innerHeight));
      await new Promise(requestAnimationFrame);
      spans.push(performance.now() - start);
    }
    return spans;
  }, files);
  const fifth = Math.floor(frames.length / 5);
  const [first, last] = [frames.slice(0, fifth), frames.slice(-fifth)].map(median);
  const figures = `${first.toFixed(0)} ms in the first fifth, ${last.toFixed(0)} ms in the last`;
  console.log(`A frame while scrolling through ${files} files: ${figures}, ratio ${(last / first).toFixed(2)}`);
}

function median(values) {
  return values.toSorted((one, other) => one - other)[Math.floor(values.length / 2)];
}

/** Alternates between the two cases. Returns the worst ratio. */
async function compare(names, cases, measure) {
  const rounds = [[], []];
  for (let round = 0; round < ROUNDS; round++)
    for (const [at, each] of cases.entries()) rounds[at].push(await measure(browser, each, round));
  const ratios = Object.keys(rounds[0][0]).map((label) => {
    const [few, many] = rounds.map((times) => median(times.map((each) => each[label])));
    const figures = `${few.toFixed(0)} ms with ${names[0]}, ${many.toFixed(0)} ms with ${names[1]}`;
    console.log(`${label}: ${figures}, ratio ${(many / few).toFixed(2)}`);
    return many / few;
  });
  return Math.max(...ratios);
}

const parts = process.argv.length > 2 ? process.argv.slice(2) : ['list', 'run'];
const browser = await openBrowser();
try {
  if (parts.includes('list')) {
    const sample = await sampleManifest().finally(stopSharedHome);
    const cases = SIZES.map((count) => ({ count, project: projectWith(count, sample) }));
    const names = SIZES.map((count) => `${count} runs`);
    if ((await compare(names, cases, timeList)) > ALLOWED_RATIO) process.exitCode = 1;
  }
  if (parts.includes('run')) {
    const cases = [await makeRun(RUNS[0]), await makeRun(RUNS[1])];
    await stopSharedHome();
    await compare(
      RUNS.map(({ name }) => name),
      cases,
      timeRun,
    );
  }
} finally {
  await Promise.all([stopDashboards(), stopSharedHome(), browser.close()]);
}
console.log(`Medians of ${ROUNDS} rounds; load average ${loadavg()[0].toFixed(1)}`);
