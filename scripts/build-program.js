// Bundles the commands into chunks, each one function that starter/cli.ts compiles and calls.
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { build, transform } from 'esbuild';
import { writeLicences } from './licences.js';

/** Native code, and large libraries that few commands load. */
export const LEFT_OUT = ['@ast-grep/*', '@anthropic-ai/sdk', 'openai', 'ollama', 'undici'];

export async function buildProgram(root, dist) {
  // As deep as the module that finds the build's other files.
  const outdir = path.join(dist, 'starter/bundle');
  const { metafile, outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: [path.join(dist, 'starter/program.js')],
    outdir,
    write: false,
    bundle: true,
    splitting: true,
    platform: 'node',
    format: 'esm',
    // Some packages hide their imports from a bundler in their `main`.
    mainFields: ['module', 'main'],
    external: [...LEFT_OUT, '*/worker/serve.js', '*/worker/serve-models.js'],
    define: { 'import.meta.url': 'chunkUrl' },
    metafile: true,
  });
  mkdirSync(outdir);
  for (const file of outputFiles) writeFileSync(file.path, await asFunction(file.text));
  writeLicences(root, metafile, outdir);
}

/** esbuild splits only ES modules, and Node 20 caches only scripts, which cannot use `import()`. */
async function asFunction(source) {
  // Split off, a CommonJS package would have only a default export. Node gives its names too.
  const named = source.replace(/^export default (require_\w+\(\));$/m, 'module.exports = $1;');
  const { code } = await transform(named, {
    logOverride: { 'commonjs-variable-in-esm': 'silent' },
    format: 'cjs',
    platform: 'node',
    supported: { 'dynamic-import': false },
    minifyWhitespace: true,
    legalComments: 'none',
  });
  return `(function (module, require, chunkUrl) {'use strict';${code}})`;
}
