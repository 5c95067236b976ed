// The dashboard of a project, and a real browser to look at it with.
import { chromium } from 'playwright-core';
import { findProgram } from '../../platform/process/find-program.js';
import { runFolder } from '../../features/runs/folders.js';

const BROWSERS = ['chromium', 'chromium-browser', 'google-chrome'];
const NO_BACKGROUND_TRAFFIC = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

const running = new Set();

/** Starts `sentinel dashboard` on a free port. Call `stopDashboards` afterwards. */
export async function startDashboard(project) {
  const child = project.sentinel(['dashboard', '--port', '0', '--json']);
  running.add(child);
  const { url: link } = await new Promise((resolve, reject) => {
    child.stdout.once('data', (line) => resolve(JSON.parse(line)));
    void child.then(({ stderr }) => reject(new Error(`The dashboard ended: ${stderr}`)));
  });
  const url = new URL('/', link).href;
  const headers = await logIn(link);
  const get = async (path) => (await fetch(`${url}api/${path}`, { headers })).json();
  const post = (path, body, more) =>
    fetch(`${url}api/${path}`, { method: 'POST', headers: { ...headers, ...more }, body: JSON.stringify(body) });
  return { link, url, headers, get, post };
}

/** The headers that a browser sends once it has opened `link`. */
async function logIn(link) {
  const headers = { 'X-Sentinel-Token': new URL(link).hash.replace('#key=', '') };
  const response = await fetch(new URL('/api/login', link), { method: 'POST', headers });
  return { Cookie: response.headers.get('Set-Cookie').split(';')[0], 'X-Sentinel-Token': await response.text() };
}

/** Resolves to their exit codes. */
export function stopDashboards() {
  const children = [...running];
  running.clear();
  for (const child of children) child.kill('SIGTERM');
  return Promise.all(children.map(async (child) => (await child).exitCode));
}

export async function openBrowser() {
  const found = await Promise.all(BROWSERS.map((name) => findProgram(name, process.env)));
  const executablePath = process.env.CHROMIUM_BIN || found.find(Boolean);
  if (!executablePath) throw new Error('Chromium is not on PATH. Install it, or set CHROMIUM_BIN.');
  return chromium.launch({ executablePath, args: NO_BACKGROUND_TRAFFIC });
}

/** The files that hold these manifests, for `project.write`. */
export function filesOf(manifests) {
  return Object.fromEntries(
    manifests.map((run) => [`${runFolder(run.task_id, run.run_id)}/manifest.json`, JSON.stringify(run, null, 2)]),
  );
}

/** Opens the project's dashboard by its printed link. `faults` gathers script errors, whatever the page's policy refused, and requests to anywhere else. */
export async function visit(browser, project) {
  const dashboard = await startDashboard(project);
  const page = await browser.newPage({ colorScheme: 'light' });
  const faults = [];
  page.setDefaultTimeout(60_000);
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('request', (request) => request.url().startsWith(dashboard.url) || faults.push(request.url()));
  await page.goto(dashboard.link);
  await page.locator('.live').waitFor();
  const go = (hash) => page.goto(`${dashboard.url}#${hash}`);
  const sees = (text, within = page) => within.getByText(text).first().waitFor();
  return {
    ...dashboard,
    page,
    faults,
    go,
    sees,
    open: async ({ task_id, run_id }) => {
      await go(`run?${new URLSearchParams({ task_id, run_id })}`);
      await sees(task_id, page.getByRole('heading', { level: 1 }));
    },
    region: (name) => page.getByRole('region', { name, exact: true }),
    press: (role, name) => page.getByRole(role, { name, exact: true }).first().press('Enter'),
    /** What is wider than a phone's screen, or would have to be scrolled sideways on one. */
    listOverflows: async () => {
      await page.setViewportSize({ width: 375, height: 800 });
      // Charts resize in the frame after.
      await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
      const found = await page.evaluate(() =>
        [document.documentElement, ...document.querySelectorAll('.card, .diff')]
          .filter((each) => each.scrollWidth > each.clientWidth + 1)
          .map((each) => `${each.className}: ${each.textContent.slice(0, 60)}`),
      );
      await page.setViewportSize({ width: 1280, height: 720 });
      return found;
    },
  };
}
