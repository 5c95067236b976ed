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

/** A comment says which tests take the branch that begins on its line. */
const BRANCHING = {
  JavaScript: {
    command: 'node --test',
    source: [
      'lib.js',
      `exports.grade = function (n) {
  'use strict'
  if (n < 0) return 'bad' // none
  else if (n === 1) // failed passed
    return 'one' // failed
  switch (n) { // passed
    case 2:
    case 3: return [n].map((each) => { // passed
      if (each) // passed
        while (each > 9) // passed
          each-- // none
      return 'few'
    })[0]
    default: throw new Error('many') // none
  }
}
`,
    ],
    files: {
      'lib.test.js': `const { test } = require('node:test');
const { equal } = require('node:assert');
const { grade } = require('./lib.js');
test('one', () => equal(grade(1), '1'));
test('few', () => equal(grade(2), 'few'));
`,
    },
  },
  Python: {
    tool: 'pytest',
    command: 'python3 -m pytest',
    source: [
      'lib.py',
      `def grade(n):
    """Grades."""
    if n < 0: return "bad"  # none
    match n:  # failed passed
        case 1:
            return "one"  # failed
    for _ in range(n):  # passed
        @staticmethod  # passed
        def few():
            return "few"  # passed
    return few.__func__()  # passed
`,
    ],
    files: {
      'test_lib.py':
        'from lib import grade\n\ndef test_one():\n    assert grade(1) == "1"\n\ndef test_few():\n    assert grade(2) == "few"\n',
    },
  },
  Rust: {
    tool: 'rust',
    command: 'cargo test --offline',
    source: [
      'src/lib.rs',
      `#![deny(warnings)]
pub fn grade(n: i8) -> &'static str {
    const FEW: i8 = if true { 2 } else { 3 };
    if n < 0 {
        return "bad"; // none
    }
    match n { // failed passed
        1 => "one", // failed
        FEW => {
            #[cfg(any())] // passed
            let unused = 0;
            "few"
        }
        _ => panic!("many"), // none
    }
}
`,
    ],
    files: {
      'Cargo.toml': PROJECTS.cargo.files['Cargo.toml'],
      'tests/all.rs':
        '#[test]\nfn one() { assert_eq!(lib::grade(1), "1"); }\n#[test]\nfn few() { assert_eq!(lib::grade(2), "few"); }\n',
    },
  },
};

describe('traceTests, on branches', () => {
  for (const [language, { tool, command, source, files }] of Object.entries(BRANCHING)) {
    it(`tells which tests take each in ${language}`, async function () {
      if (tool) skipWithout(this, tool);
      const [file, text] = source;
      const { query } = await openExperiments(createProject({ committed: { ...files, [file]: text } }));
      const gate = { name: 'test', enabled: true, command, timeoutSeconds: 300 };
      const { functions, tests } = await traceTests(query, gate, [{ path: file, text }]);
      const spell = (positions) => positions.map((at) => tests[at].status).sort();
      const expected = text.split('\n').flatMap((line, at) => {
        const words = /(?:\/\/|#) (.+)/.exec(line)?.[1];
        return words ? [[at + 1, words]] : [];
      });
      assert.deepEqual(
        functions[0].branches.map(({ line, tests: taking }) => [line, spell(taking).join(' ') || 'none']),
        expected,
      );
    });
  }
});
