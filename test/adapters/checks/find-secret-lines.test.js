import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { readDotenvFiles } from '../../../adapters/checks/find-secret-lines.js';
import { tempFolder } from '../../support/folders.js';

describe('dotenv files', () => {
  it('are read however they are written, and examples and folders are not', async () => {
    const folder = tempFolder({
      '.env.local':
        '\uFEFFA=one # note\r\n# B=off\r\nexport C = "two words"\r\nD=\'first\nsecond\'\nE=\nbroken "line\n',
      '.env.example': 'A=example',
      '.env/pyvenv.cfg': '',
    });
    assert.deepEqual(await readDotenvFiles([folder]), [{}, { A: 'one', C: 'two words', D: 'first\nsecond' }]);
  });
});
