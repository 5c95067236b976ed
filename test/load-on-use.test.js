import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { build } from 'rolldown';
import { loadOnUse } from '../scripts/load-on-use.js';
import { tempFolder } from './support/folders.js';

const entry = `import path from 'node:path';
import { outer } from './outer.js';
console.log('started');
console.log(path.basename('/a/b'), outer(), outer());
`;

describe('loading on use', () => {
  let root;
  const run = (name) => String(execFileSync(process.execPath, [path.join(root, `out/${name}.js`)])).split('\n');

  before(async () => {
    root = tempFolder({
      'command.js': entry,
      'worker.js': entry,
      'outer.js': `import { count, unused } from './inner.js';
        import { never } from './never.js';
        console.log('outer');
        export const outer = () => (process.env.NEVER ? never(unused) : count());`,
      'inner.js': `console.log('inner'); export let unused = 0; export const count = () => ++unused;`,
      'never.js': `console.log('never'); export const never = (value) => value;`,
    });
    const groups = ['outer', 'inner', 'never'].map((name) => ({
      name,
      test: new RegExp(`${name}\\.js$`),
      includeDependenciesRecursively: false,
    }));
    await build({
      cwd: root,
      platform: 'node',
      preserveEntrySignatures: false,
      input: ['command.js', 'worker.js'],
      plugins: [loadOnUse({ eager: path.join(root, 'worker.js') })],
      output: { dir: path.join(root, 'out'), format: 'cjs', codeSplitting: { groups } },
    });
  });

  it('loads a chunk once, at its first use, and never one that is not used', () => {
    assert.deepEqual(run('command'), ['started', 'outer', 'inner', 'b 1 2', '']);
  });

  it('loads all that the eager chunk needs', () => {
    assert.deepEqual(run('worker').toSorted(), ['', 'b 1 2', 'inner', 'never', 'outer', 'started']);
  });
});
