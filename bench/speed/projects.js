import { createProject } from '../../test/support/project.js';

const suite = (ms) => `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { add } from '../src/add.js';

test('adds', async () => {
  await sleep(${ms});
  assert.equal(add(1, 2), 3);
});
`;

/** A project whose task T1 is done and green. `edit` changes the task's file, so that no run finds it as it was. */
export function greenProject({ suiteMs = 0, files = 0, committed = {} } = {}) {
  const filler = Array.from({ length: files }, (_, at) => [
    `packages/p${at % 40}/m${at % 1000}/f${at}.js`,
    `export const value${at} = ${at};\n`,
  ]);
  const project = createProject({
    committed: {
      'package.json': JSON.stringify({ type: 'module', scripts: { test: 'node --test test/add.test.js' } }),
      'test/add.test.js': suite(suiteMs),
      'tasks.md': '- [x] T1 Add src/add.js\n- [ ] T2 Add src/sum.js, which uses src/add.js\n',
      ...Object.fromEntries(filler),
      ...committed,
    },
  });
  let edits = 0;
  const edit = (code = 'a + b') => {
    project.write({ 'src/add.js': `export const add = (a, b) => ${code};\nexport const edition = ${edits++};\n` });
  };
  edit();
  return { ...project, edit };
}
