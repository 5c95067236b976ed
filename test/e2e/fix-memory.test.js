import assert from 'node:assert/strict';
import { startOllamaStandIn } from '../support/model-servers.js';
import { scriptedFixer } from '../support/scripted-fixer.js';
import { BROKEN, cart, createShop, FIXED, replyWith, START } from '../support/shop.js';

const EXAMPLES = /^# Earlier repairs of similar failures$/m;

describe('fix memory', () => {
  it("shows an accepted repair in the next run's prompt, and no attempt that was rolled back", async () => {
    const script = [replyWith(cart({ start: '77' })), replyWith(FIXED)];
    const ollama = await startOllamaStandIn(script, { embeddings: true });
    const shop = createShop(BROKEN, { tier2: { enabled: false } });
    const options = { env: { OLLAMA_HOST: ollama.url } };
    await shop.expect(0, START, options);
    shop.write({ 'src/cart.js': cart({ start: '5' }) });
    const { warnings } = await shop.expect(0, START, options);
    await ollama.close();

    const [first, , second] = ollama.requests.map(({ prompt }) => prompt);
    assert.doesNotMatch(first, EXAMPLES);
    const example = second.split(EXAMPLES)[1];
    assert.match(example, /^Failure: `adds the prices: 10 !== 9`\nCause: `The sum began at the wrong value\.`$/m);
    assert.match(example, /^-.*sum \+ price, 1\);\n\+.*sum \+ price, 0\);$/m);
    assert.doesNotMatch(example, /77/);
    assert.ok(ollama.embedded.includes('adds the prices: 14 !== 9'));
    assert.deepEqual(warnings, []);
  });

  it('forgets a repair that is undone, and passes with a warning when its server is down', async () => {
    const gone = await startOllamaStandIn([]);
    await gone.close();
    const fixer = scriptedFixer({ write: { 'src/cart.js': FIXED } });
    const shop = createShop(BROKEN, { ...fixer.config(), fix_memory: { url: gone.url } });
    const { warnings } = await shop.expect(0, START);
    assert.match(warnings.join('\n'), /could not read the shared vault: ChromaDB at [^]*could not share the repair/);
    await shop.expect(0, ['undo', 'TASK-003']);
    await shop.expect(0, START);
    assert.deepEqual(
      fixer.calls().map(({ prompt }) => EXAMPLES.test(prompt)),
      [false, false],
    );
  });
});
