import assert from 'node:assert/strict';
import { cpSync, readdirSync, rmSync, statSync, truncateSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { describe, it } from 'mocha';
import { tempFolder } from '../support/folders.js';

const root = path.resolve(import.meta.dirname, '../..');

function copyOfCli() {
  const folder = tempFolder();
  for (const name of ['package.json', 'dist/build-id', 'dist/starter/cli.js', 'dist/starter/bundle'])
    cpSync(path.join(root, name), path.join(folder, name), {
      recursive: true,
      filter: (file) => !path.basename(file).includes('.cache'),
    });
  const bundle = path.join(folder, 'dist/starter/bundle');
  return {
    bundle,
    run: () => execa(process.execPath, [path.join(folder, 'dist/starter/cli.js'), '--version'], { reject: false }),
    caches: () => readdirSync(bundle).flatMap((name) => (name.endsWith('.cache') ? path.join(bundle, name) : [])),
  };
}

describe('the launcher', () => {
  it('caches compiled code, and replaces a cache that was cut short', async () => {
    const { run, caches } = copyOfCli();
    const { stdout } = await run();
    assert.match(stdout, /^\d+\.\d+\.\d+/);
    assert.ok(caches().length > 0);
    for (const cache of caches()) truncateSync(cache, 100);
    assert.equal((await run()).stdout, stdout);
    assert.ok(caches().every((cache) => statSync(cache).size > 100));
  });

  it('says that a copy is incomplete, and that nothing was verified', async () => {
    const { bundle, run } = copyOfCli();
    rmSync(bundle, { recursive: true });
    const { exitCode, stderr } = await run();
    assert.equal(exitCode, 4);
    assert.match(stderr, /incomplete/);
  });
});
