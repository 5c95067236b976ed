// Bundles the command, the worker and the typed API. They share one copy of the source, in chunks that load on demand.
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'rolldown';
import { writeLicences } from './licences.js';
import { loadOnUse } from './load-on-use.js';

/** Native code, Temporal's SDK, whose parts must share their modules, and large libraries that few commands load. */
export const INSTALLED =
  /^(?:@ast-grep\/|@temporalio\/|@grpc\/|(?:@anthropic-ai\/sdk|@pydantic\/genai-prices|openai|ollama|undici)(?:\/|$))/;

/** Each gets a chunk of its own. It would otherwise share one with code that most commands need. */
const SELDOM_USED =
  /\/(?:node_modules\/(@exodus|entities|jsonc-parser|mdurl|punycode\.js|smol-toml)\/|(path-patterns)\.ts$)/;
const nameChunk = (file) => SELDOM_USED.exec(file)?.slice(1).find(Boolean);

/** V8 reads an arrow function twice if it is called at once, and a function in brackets only once. */
const compileOnce = {
  name: 'compile-once',
  renderChunk: (code) => code.replace(/(?<=__commonJSMin\(\()(\([\w$, ]*\)) => \{/g, 'function$1 {'),
};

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
    // What yaml offers to browsers is the same code as ES modules, of which the unused can be left out.
    resolve: { mainFields: ['module', 'main'], alias: { yaml: path.join(root, 'node_modules/yaml/browser/index.js') } },
  };
  // Hooks start the command on every turn of an agent, and Node loads CommonJS sooner than ES modules.
  const { output } = await build({
    ...options,
    input: { 'starter/cli': 'starter/cli.ts', 'worker/main': 'worker/main.ts' },
    // The worker outlives an upgrade, which takes its chunks away.
    plugins: [loadOnUse({ eager: path.join(root, 'worker/serve.ts') }), compileOnce],
    output: {
      dir: dist,
      format: 'cjs',
      strict: true,
      chunkFileNames: 'chunks/[name]-[hash].js',
      comments: false,
      codeSplitting: { groups: [{ debugName: 'seldom used', name: nameChunk }] },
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
