// Bundles the command, the worker and the typed API. They share one copy of the source, in chunks that load on demand.
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'rolldown';
import { writeLicences } from './licences.js';
import { loadOnUse } from './load-on-use.js';

/** Native code, Temporal's SDK, whose parts must share their modules, and large libraries that few commands load. */
export const INSTALLED = /^(?:@ast-grep\/|@temporalio\/|@grpc\/|(?:@anthropic-ai\/sdk|openai|ollama|undici)(?:\/|$))/;

/** Libraries that would share a chunk with code that most commands need. */
const SELDOM_USED = /\/node_modules\/(entities|mdurl|punycode\.js|jsonc-parser|smol-toml)\//;

/** Only what is used of a feature's index is bundled, so no module of ours may rely on merely being imported. */
const treeshake = {
  moduleSideEffects: (file, isExternal) => (isExternal || !file.includes('node_modules') ? false : undefined),
};

export async function buildProgram(root, dist) {
  const options = {
    cwd: root,
    platform: 'node',
    external: INSTALLED,
    treeshake,
    checks: { ineffectiveDynamicImport: false },
    resolve: { mainFields: ['module', 'main'] },
  };
  // Hooks start the command on every turn of an agent, and Node loads CommonJS sooner than ES modules.
  const { output } = await build({
    ...options,
    input: { 'starter/cli': 'starter/cli.ts', 'worker/main': 'worker/main.ts' },
    // The worker outlives an upgrade, which takes its chunks away.
    plugins: [loadOnUse({ eager: path.join(root, 'worker/serve.ts') })],
    output: {
      dir: dist,
      format: 'cjs',
      strict: true,
      chunkFileNames: 'chunks/[name]-[hash].js',
      comments: false,
      codeSplitting: { groups: [{ debugName: 'libraries', name: (file) => SELDOM_USED.exec(file)?.[1] }] },
    },
  });
  writeFileSync(path.join(dist, 'package.json'), '{ "type": "commonjs" }\n');
  writeLicences(
    root,
    output.flatMap(({ moduleIds = [] }) => moduleIds),
    dist,
  );
  await build({ ...options, input: 'starter/api.ts', output: { file: path.join(dist, 'starter/api.mjs') } });
}

/** One script for the sandbox's bundler, which would refuse a module that touches the outside world. */
export async function buildWorkflows(root, file) {
  await build({
    cwd: root,
    input: 'workflows/index.ts',
    treeshake,
    external: /^[@a-z](?!.*\.ts$)/,
    output: { file },
  });
}
