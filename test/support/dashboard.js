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
