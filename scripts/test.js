// Runs the tests. They drive real test runners, so any that this machine lacks is first installed into a cache.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, homedir, tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const tools = path.join(process.env.XDG_CACHE_HOME || path.join(homedir(), '.cache'), 'sentinel-test-tools');
const folders = ['python', 'conda'].map((name) => path.join(tools, name, 'bin'));
const env = { ...process.env, PATH: [...folders, process.env.PATH].join(path.delimiter) };

const works = ([program, ...args]) => spawnSync(program, args, { env, stdio: 'ignore' }).status === 0;

function run([program, ...args]) {
  const { status } = spawnSync(program, args, { cwd: root, env, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

const TOOLCHAINS = {
  python: ['python3', '--version'],
  rust: ['cargo', '--version'],
  go: ['go', 'version'],
  maven: ['mvn', '--version'],
};

const missing = Object.keys(TOOLCHAINS).filter((name) => !works(TOOLCHAINS[name]));
if (missing.length > 0) {
  const conda = ['micromamba', 'mamba', 'conda'].find((name) => works([name, '--version']));
  if (!conda) {
    console.error(`The tests need ${missing.join(', ')}. Install them, or micromamba, which fetches them for you.`);
    process.exit(1);
  }
  run([
    conda,
    'create',
    '--yes',
    '--prefix',
    path.join(tools, 'conda'),
    '--override-channels',
    '-c',
    'conda-forge',
    ...missing,
  ]);
}
if (!works(['python3', '-m', 'pytest', '--version'])) {
  run(['python3', '-m', 'venv', path.join(tools, 'python')]);
  run(['python3', '-m', 'pip', 'install', '--quiet', 'pytest']);
}

// Temporal is fetched now, if need be. After that no test needs extra certificates, which slow every start of Node.
const home = mkdtempSync(path.join(tmpdir(), 'sentinel-'));
const fetching = { ...env, SENTINEL_HOME: home, TEMPORAL_ADDRESS: undefined };
const [{ status }] = ['up', 'down'].map((command) =>
  spawnSync(process.execPath, ['dist/starter/cli.js', command], {
    cwd: root,
    env: fetching,
    stdio: ['ignore', 'ignore', 'inherit'],
  }),
);
rmSync(home, { recursive: true, force: true });
if (status !== 0) process.exit(status ?? 1);
delete env.NODE_EXTRA_CA_CERTS;

// The tests wait a good deal, so one job more than there are cores keeps those busy.
const jobs = Math.min(availableParallelism() + 1, 6);
const chosen =
  process.argv.length > 2 ? process.argv.slice(2) : ['test/**/*.test.js', '--ignore', 'test/**/*.slow.test.js'];
run([path.join(root, 'node_modules/.bin/mocha'), '--parallel', `--jobs=${jobs}`, '--forbid-only', ...chosen]);
