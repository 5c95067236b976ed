import assert from 'node:assert/strict';
import { mkdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { describe, it } from 'mocha';
import { findOwnProgram } from '../../../../features/agents/set-up/program.js';
import { tempFolder } from '../../../support/folders.js';

function linkTo(cli, folder) {
  mkdirSync(folder, { recursive: true });
  symlinkSync(cli, path.join(folder, 'sentinel'));
  return folder;
}

describe('the command that hooks call', () => {
  const cli = path.join(tempFolder({ 'my tools/dist/starter/cli.js': '' }), 'my tools/dist/starter/cli.js');
  const callFor = async (root, PATH) => (await findOwnProgram(root, cli, { PATH })).call;

  it('is the local dependency, or else the one on PATH', async () => {
    const [root, onPath] = [tempFolder(), linkTo(cli, tempFolder())];
    assert.equal(await callFor(root, onPath), 'sentinel');
    linkTo(cli, path.join(root, 'node_modules/.bin'));
    assert.equal(await callFor(root, onPath), '"$(git rev-parse --show-toplevel)"/node_modules/.bin/sentinel');
  });

  it("is the checkout when PATH has another program of that name, or only npx's folder", async () => {
    const passing = linkTo(cli, path.join(tempFolder(), 'node_modules/.bin'));
    for (const PATH of [passing, tempFolder({ sentinel: '' })])
      assert.equal(await callFor(tempFolder(), PATH), `node '${cli}'`);
  });
});
