import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { ollamaAddress } from '../../../platform/models/ollama-address.js';

const address = (OLLAMA_HOST, host) => ollamaAddress({ configKey: 'tier1', host }, { OLLAMA_HOST }).href;

describe('ollamaAddress', () => {
  it('reads every spelling of OLLAMA_HOST', () => {
    const spellings = [
      [undefined, 'http://127.0.0.1:11434/'],
      ['0.0.0.0', 'http://127.0.0.1:11434/'],
      [':8080', 'http://127.0.0.1:8080/'],
      [' "localhost:8080" ', 'http://localhost:8080/'],
      ['::', 'http://[::1]:11434/'],
      ['[::1]:8080', 'http://[::1]:8080/'],
      ['models.test/ollama', 'http://models.test:11434/ollama'],
      ['https://models.test/api', 'https://models.test/api'],
      ['http://models.test', 'http://models.test/'],
      ['http://:8080', 'http://127.0.0.1:8080/'],
      ['http://::1', 'http://[::1]/'],
      ['ollama.com', 'https://ollama.com/'],
      ['ollama.com:8080', 'http://ollama.com:8080/'],
      [`"' models.test '"`, 'http://models.test:11434/'],
      ['models.test:', 'http://models.test:11434/'],
      [':66000', 'http://127.0.0.1:11434/'],
      ['https://models.test:-1', 'https://models.test/'],
    ];
    for (const [given, expected] of spellings) assert.equal(address(given), expected);
  });

  it('prefers the setting, and names the source of a bad address', () => {
    assert.equal(address('a.test', 'b.test'), 'http://b.test:11434/');
    assert.equal(address('', 'https://b.test/v1/'), 'https://b.test/');
    assert.throws(() => address('a b'), { kind: 'unavailable', message: /^OLLAMA_HOST/ });
    assert.throws(() => address('', 'ftp://a.test'), { message: /^tier1\.host/ });
  });
});
