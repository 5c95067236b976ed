import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';

/** Gathers the licences of the packages that esbuild put into a bundle, in a file beside it. */
export function writeLicences(root, metafile, outdir) {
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
