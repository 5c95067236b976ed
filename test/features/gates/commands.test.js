import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, readdirSync } from 'node:fs';
import { describe, it } from 'mocha';
import { AGENT_PRESETS } from '../../../platform/config/presets.js';
import { expandTests, hasTestPlaceholder } from '../../../features/gates/test-placeholder.js';
import { tempFolder } from '../../support/folders.js';

const TESTS = '{{agent_specific_tests}}';

describe('expandTests', () => {
  const names = ['a b.py', "it's", '$(echo no)`echo no`', '"$&\\', '*', TESTS];
  const lines = [
    `printf '<%s>' ${TESTS}`,
    `printf '<%s>' "${TESTS}"`,
    `printf "<%s>" '{{ agent_specific_tests }}' # it's`,
    `sh -c "printf '<%s>' ${TESTS}"`,
    `sh -c 'printf "<%s>" ${TESTS}'`,
  ];
  for (const line of lines) {
    it(`hands over each name as it is in: ${line}`, () => {
      assert.ok(hasTestPlaceholder(line));
      const printed = execFileSync('sh', ['-c', expandTests(line, [...names, '-x'])], { encoding: 'utf8' });
      assert.equal(printed, [...names, './-x'].map((name) => `<${name}>`).join(''));
    });
  }

  it('leaves no empty word when there are no tests', () => {
    assert.equal(expandTests(`pytest "${TESTS}"`, []), 'pytest ');
  });
});

describe("Aider's preset", () => {
  it('passes the prompt as a file, keeps the exit code and leaves no cache', () => {
    const bin = tempFolder({ aider: '#!/bin/sh\nmkdir .aider.tags.cache.v4; cat "$2"; exit 3\n' });
    chmodSync(`${bin}/aider`, 0o755);
    const options = {
      cwd: tempFolder(),
      input: 'Do it',
      encoding: 'utf8',
      env: { PATH: `${bin}:${process.env.PATH}` },
    };
    const { stdout, status } = spawnSync('sh', ['-c', AGENT_PRESETS.aider.command], options);
    assert.deepEqual([stdout, status, readdirSync(options.cwd)], ['Do it', 3, []]);
  });
});
