import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { BUGS, seed } from '../../bench/repair/bugs.js';
import { startMeter } from '../../bench/repair/meter.js';
import { taskOf } from '../../bench/repair/task.js';
import { filesInReply } from '../../bench/repair/tools/plain.js';
import { changedLines } from '../../platform/text/changed-lines.js';
import { tempFolder } from '../support/folders.js';
import { startOllamaStandIn } from '../support/model-servers.js';

describe('the repair benchmark', () => {
  it('holds a third of its bugs out, and names each once', () => {
    assert.equal(BUGS.filter(({ split }) => split === 'held-out').length, Math.floor(BUGS.length / 3));
    assert.equal(new Set(BUGS.map(({ id }) => id)).size, BUGS.length);
  });

  it('refuses a recipe that no longer matches', () => {
    assert.throws(() => seed({ id: 'a/b', anchor: 'def f(', right: '<' }, 'x < y\ndef f(): pass'), /a\/b/);
  });

  it('hides the bug among eight other new functions and a new file', async () => {
    const module = (count) =>
      Array.from({ length: count }, (_, n) => `def f${n}(x):\n    return x < ${n}\n`).join('\n');
    const source = tempFolder({ 'shop/cart.py': module(100), 'shop/tax.py': module(9), 'shop/test_a.py': module(9) });
    const bug = { id: 'a/b', file: 'shop/cart.py', anchor: 'def f50(', right: '<', wrong: '>' };
    const { files, before, after, faultyCode } = await taskOf(bug, source);
    assert.deepEqual([files, before['shop/tax.py']], [['shop/cart.py', 'shop/tax.py'], null]);
    assert.equal(faultyCode[0], 'def f50(x):\n    return x > 50');
    assert.equal(changedLines(before[bug.file], after[bug.file]).length, 9);
    assert.doesNotMatch(before[bug.file], /f50/);
  });

  it('lets the baseline give a file with no path, and takes no example for one', () => {
    const files = { 'a.py': 'import b\ndef f():\n    return 1\n', 'b.py': 'def g():\n    return 2\n' };
    const fixed = 'import b\ndef f():\n    return 0\n';
    const reply = `Here:\n\`\`\`python\n${fixed}\`\`\`\nUse it:\n\`\`\`\nprint(f())\n\`\`\`\n`;
    assert.deepEqual(filesInReply(reply, files), [['a.py', fixed]]);
  });

  it('gives every tool the same limits', async () => {
    const ollama = await startOllamaStandIn(['one', 'two']);
    const meter = await startMeter(ollama.url, { iterations: 1, replyTokens: 100 });
    const body = JSON.stringify({
      model: 'm',
      messages: [{ role: 'user', content: 'hi' }],
      options: { num_predict: 900 },
    });
    const ask = async () => (await fetch(`${meter.url}/api/chat`, { method: 'POST', body })).text();
    const [, second] = [await ask(), await ask()];
    meter.stop();
    await ollama.close();
    assert.match(second, /limit is reached/);
    assert.deepEqual(
      ollama.requests.map((request) => request.body.options.num_predict),
      [100],
    );
    assert.deepEqual(
      meter.calls.map(({ reply }) => reply),
      ['one'],
    );
  });
});
