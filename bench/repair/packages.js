// Published packages that ship their tests. Each is installed by its language's own client into the user's cache.
import { cp, mkdir, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { execa } from 'execa';
import { exists } from '../../platform/files/files.js';
import { sentinelCache } from '../../platform/files/home.js';

export const CACHE = path.join(sentinelCache(), 'repair-bench');

/** The whole suite takes minutes. These are the tests of the modules that have bugs, and of their callers. */
const NETWORKX_TESTS = [
  'algorithms/tests/test_{boundary,dominating,efficiency,hierarchy,reciprocity,richclub,vitality,voronoi}.py',
  'algorithms/centrality/tests/test_{degree,harmonic}_centrality.py',
  'algorithms/components/tests/test_connected.py',
  'algorithms/shortest_paths/tests/test_unweighted.py',
  'classes/tests/test_digraph.py',
  'utils/tests/test_unionfind.py',
];
/** Without those that race a timer, which fail on a busy machine. */
const AVVIO_TESTS = 'test/lib/*.test.js test/{basic,chainable,expose,override,plugin-name,await-self}.test.js';
const VITEST_CONFIG = `export default {
  resolve: { alias: { 'zod/v3': new URL('src/v3/index.ts', import.meta.url).pathname } },
  test: { isolate: false, pool: 'threads', fileParallelism: false, passWithNoTests: true },
};
`;

/** `install` leaves the code in `source`, inside the folder that it is given, and the tools beside it. */
export const PACKAGES = {
  toolz: {
    pinned: 'toolz 0.12.1',
    test: 'python3 -m pytest -q toolz',
    install: (folder) => installWheel(folder, 'toolz==0.12.1'),
  },
  networkx: {
    pinned: 'networkx 3.4.2',
    test: `python3 -m pytest -q ${NETWORKX_TESTS.flatMap(expandBraces)
      .map((file) => `networkx/${file}`)
      .join(' ')}`,
    install: (folder) => installWheel(folder, 'networkx==3.4.2'),
  },
  avvio: {
    pinned: 'avvio 9.2.0',
    test: `node --test --test-reporter=spec ${AVVIO_TESTS.split(' ').flatMap(expandBraces).join(' ')}`,
    install: (folder) => installFromNpm(folder, ['avvio@9.2.0', 'fastq@1.19.1', '@fastify/error@4.2.0'], '.'),
  },
  zod: {
    pinned: 'zod 3.25.76',
    test: 'vitest run',
    async install(folder) {
      await installFromNpm(folder, ['zod@3.25.76', 'vitest@3.2.4'], 'src/v3');
      await writeFile(path.join(folder, 'source/vitest.config.mjs'), VITEST_CONFIG);
    },
  },
  semver: {
    pinned: 'semver 1.0.23',
    test: 'cargo test --tests --no-fail-fast --offline',
    install: (folder) => installCrate(folder, 'semver', '1.0.23'),
  },
};

/** Resolves to the package with its `folder`, its `source`, and the `env` in which its tests run. */
export async function ensurePackage(name) {
  const published = PACKAGES[name];
  return { ...published, ...(await ensureInstalled(published.pinned, published.install)) };
}

export async function ensureInstalled(name, install) {
  const folder = path.join(CACHE, name.replace(' ', '-'));
  const marker = path.join(folder, 'installed');
  if (!(await exists(marker))) {
    console.error(`Installing ${name}`);
    await rm(folder, { recursive: true, force: true });
    await mkdir(folder, { recursive: true });
    await install(folder);
    await writeFile(marker, '');
  }
  const tools = ['venv/bin', 'node_modules/.bin'].map((bin) => path.join(folder, bin));
  const env = {
    ...process.env,
    PATH: [...tools, process.env.PATH].join(path.delimiter),
    CI: '1',
    NO_COLOR: '1',
    RUST_BACKTRACE: '0',
  };
  return { folder, source: path.join(folder, 'source'), env };
}

async function installWheel(cwd, requirement) {
  await execa({ cwd })`python3 -m venv venv`;
  await execa({ cwd })`venv/bin/pip install pytest==8.3.4`;
  await execa({ cwd })`venv/bin/pip install --no-deps --no-compile --only-binary=:all: --target=source ${requirement}`;
}

async function installFromNpm(cwd, packages, part) {
  await writeFile(path.join(cwd, 'package.json'), '{}');
  await execa({ cwd })`npm install --ignore-scripts --no-audit --no-fund ${packages}`;
  const installed = path.join(cwd, 'node_modules', packages[0].split('@')[0]);
  await cp(path.join(installed, part), path.join(cwd, 'source', part), { recursive: true });
  // A test must never reach the published copy in place of the one with the bug.
  await rm(installed, { recursive: true });
}

async function installCrate(folder, name, version) {
  const cwd = path.join(folder, 'fetch');
  await mkdir(cwd);
  const manifest = `[package]\nname = "fetch"\nedition = "2021"\n[lib]\npath = "lib.rs"\n[dependencies]\n`;
  await writeFile(path.join(cwd, 'Cargo.toml'), `${manifest}${name} = "=${version}"\n`);
  await execa({ cwd })`cargo vendor`;
  await cp(path.join(cwd, 'vendor', name), path.join(folder, 'source'), { recursive: true });
  await execa({ cwd: path.join(folder, 'source') })`cargo fetch`;
}

/** Aider runs the test command in `sh`, which does not. */
function expandBraces(pattern) {
  const [, before, choices, after] = /^(.*)\{(.*)\}(.*)$/.exec(pattern) ?? [];
  return choices ? choices.split(',').map((choice) => before + choice + after) : [pattern];
}
