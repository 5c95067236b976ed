// Bundles the background worker. Node takes half a second to load its 850 ES modules one by one.
import path from 'node:path';
import { build } from 'esbuild';
import { LEFT_OUT } from './build-program.js';
import { writeLicences } from './licences.js';

export async function buildWorker(root, dist) {
  // As deep as the module that finds the build's other files.
  const outdir = path.join(dist, 'worker/bundle');
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: [path.join(dist, 'worker/main.js')],
    outdir,
    bundle: true,
    splitting: true,
    platform: 'node',
    format: 'esm',
    mainFields: ['module', 'main'],
    // The SDK has native code, and must share its modules with the activities.
    external: [...LEFT_OUT, '@temporalio/*', '@grpc/*'],
    // CommonJS packages ask for Node's own modules with it.
    banner: { js: "const require = (await import('node:module')).createRequire(import.meta.url);" },
    metafile: true,
  });
  writeLicences(root, metafile, outdir);
}
