import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { namesFile } from '../../../core/tasks/ownership.js';

const naming = (names, file) => names.filter((name) => namesFile([name], file));

describe('namesFile', () => {
  it('takes a path, a folder, a glob or a bare name', () => {
    const names = ['src/db/user.py', './src/db/user.py', 'src/', 'src/db', 'src/**/*.py', '*.py', 'user.py'];
    assert.deepEqual(naming(names, 'src/db/user.py'), names);
  });

  it('takes no name that only looks alike', () => {
    assert.deepEqual(
      naming(['ser.py', 'src/d', 'lib/user.py', 'src/*.py', 'src/db/user.pyi', ''], 'src/db/user.py'),
      [],
    );
  });

  it('reads brackets as themselves', () => {
    assert.equal(namesFile(['app/(shop)/[id]/*.tsx'], 'app/(shop)/[id]/page.tsx'), true);
    assert.deepEqual(naming(['app/[id]/page.tsx', 'app/[id]/*.tsx'], 'app/i/page.tsx'), []);
  });
});
