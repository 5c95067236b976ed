// Bundles the dashboard's page with its libraries, and gathers their licences beside it.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';

export async function buildPage(root, outdir) {
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: ['page/main.tsx', 'page/styles/main.css', 'page/index.html', 'page/icon.svg'],
    entryNames: '[name]',
    loader: { '.html': 'copy', '.svg': 'copy' },
    outdir,
    bundle: true,
    minify: true,
    format: 'esm',
    metafile: true,
  });
  const packageOf = (input) => input.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [];
  const licences = [...new Set(Object.keys(metafile.inputs).flatMap(packageOf))].flatMap((folder) =>
    readdirSync(path.join(root, folder))
      .filter((name) => /^licen[cs]e/i.test(name))
      .map(
        (name) => `${folder.split('node_modules/').at(-1)}\n\n${readFileSync(path.join(root, folder, name), 'utf8')}`,
      ),
  );
  writeFileSync(path.join(outdir, 'LICENSES.txt'), licences.join('\n\n'));
}
