import assert from 'node:assert/strict';
import path from 'node:path';
import { describe, it } from 'mocha';
import { traceTests } from '../../../features/proof/index.js';
import { openExperiments } from '../../support/experiments.js';
import { createProject } from '../../support/project.js';
import { skipWithout } from '../../support/toolchains.js';

const bin = (name) => path.resolve('node_modules/.bin', name);
const SOURCE_JS = `function hot(n) {\n  return n;\n}\nfunction late() {\n  return 1;\n}\nfunction idle() {\n  return 2;\n}\nmodule.exports = { hot, late, idle };\n`;
const inJavaScript = (command, head = '') => ({
  command,
  source: ['lib.js', SOURCE_JS],
  files: {
    'package.json': '{}',
    'test/lib.test.js': `${head}const lib = require('../lib.js');
describe('the lib', () => {
  it('is first', () => { for (let n = 0; n < 100; n++) lib.hot(n); });
  it('is second', async () => {
    await new Promise((resolve) => setTimeout(resolve, 5));
    await new Promise((resolve) => setTimeout(() => resolve([lib.hot(0), lib.late()]), 5));
    throw new Error('red');
  });
});\n`,
  },
});

/** The first test calls `hot` more often than a probe reports. The second calls it once more, and `late`. */
const PROJECTS = {
  'node:test': inJavaScript('node --test', "const { describe, it } = require('node:test');\n"),
  mocha: inJavaScript(bin('mocha')),
  jest: inJavaScript(bin('jest')),
  vitest: inJavaScript(`${bin('vitest')} run --globals`),
  pytest: {
    tool: 'pytest',
    command: 'python3 -m pytest',
    source: ['lib.py', 'def hot(n):\n    return n\n\ndef late():\n    return 1\n\ndef idle():\n    return 2\n'],
    files: {
      'test_lib.py':
        'import lib\n\ndef test_first():\n    [lib.hot(n) for n in range(100)]\n\nclass TestLib:\n    def test_second(self):\n        assert lib.hot(0) == lib.late()\n',
    },
  },
  cargo: {
    tool: 'rust',
    command: 'cargo test --offline',
    source: ['src/lib.rs', 'pub fn hot(n: u8) -> u8 { n }\npub fn late() -> u8 { 1 }\npub fn idle() -> u8 { 2 }\n'],
    files: {
      'Cargo.toml': '[package]\nname = "lib"\nversion = "0.1.0"\nedition = "2021"\n',
      'tests/all.rs':
        '#[test]\nfn first() { for n in 0..100 { lib::hot(n); } }\n#[test]\nfn second() { assert_eq!(lib::hot(0), lib::late()); }\n',
    },
  },
};

describe('traceTests', () => {
  for (const [runner, { tool, command, source, files }] of Object.entries(PROJECTS)) {
    it(`tells which tests enter each function under ${runner}`, async function () {
      if (tool) skipWithout(this, tool);
      const [file, text] = source;
      const { query } = await openExperiments(createProject({ committed: { ...files, [file]: text } }));
      const trace = await traceTests(query, { name: 'test', enabled: true, command, timeoutSeconds: 300 }, [
        { path: file, text },
      ]);
      const told = trace.functions.map(({ symbol, tests, isUnsure }) => [
        symbol,
        tests.map((at) => trace.tests[at].status).sort(),
        isUnsure,
      ]);
      assert.deepEqual(told, [
        ['hot', ['failed', 'passed'], undefined],
        ['late', ['failed'], undefined],
      ]);
    });
  }
});
