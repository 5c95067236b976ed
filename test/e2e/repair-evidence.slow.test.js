import assert from 'node:assert/strict';
import { afterEach, describe, it } from 'mocha';
import { startOllamaStandIn } from '../support/model-servers.js';
import { createProject } from '../support/project.js';
import { replyWith } from '../support/shop.js';

const testsOf = (name, cases) =>
  `import assert from 'node:assert/strict';\nimport { test } from 'node:test';\nimport { ${name} } from '../src/mid.js';\n` +
  cases.map(([call, result]) => `test('${call}', () => assert.equal(${call}, ${result}));\n`).join('');
const LABEL = 'export function label(kind) {\n  const key = String(kind).trim();\n  return key || "other";\n}\n';
const half = (body) => `export function half(n) {\n  return ${body};\n}\n`;
const MID = 'import { half } from "./half.js";\nexport function mid(a, b) {\n  return half(a + b);\n}\n';

describe('a repair by a model', () => {
  let ollama;
  afterEach(() => ollama.close());

  async function repair({ script, old, work = MID, cases = [['mid(2, 10)', 6]], config }) {
    ollama = await startOllamaStandIn(script);
    const project = createProject({
      config: { gates: { test: 'node --test' }, tier1: { max_iterations: 2 }, tier2: { enabled: false }, ...config },
      committed: { 'package.json': '{ "type": "module" }\n', 'src/half.js': old },
      uncommitted: { 'src/mid.js': work, 'test/mid.test.js': testsOf('mid', cases) },
    });
    return { project, manifest: await project.expect(0, ['start'], { env: { OLLAMA_HOST: ollama.url } }) };
  }

  it('sees the old function that the test ran, and loses nothing of one that it did not', async () => {
    const script = replyWith(`${half('n / 2')}export function label(kind) {\n  return "other";\n}\n`, 'src/half.js');
    const { project, manifest } = await repair({ script, old: half('n / 3') + LABEL });
    assert.match(ollama.requests[0].prompt, /n \/ 3/);
    assert.equal(project.read('src/half.js'), half('n / 2') + LABEL);
    assert.deepEqual(manifest.attempts[0].unvouched_edits, ['label in src/half.js']);
    assert.match(project.read(manifest.attempts[0].patch), /-  const key/);
  });

  it('may also mend a function that the test reaches only after the first fix', async () => {
    const script = replyWith(MID, 'src/mid.js') + replyWith(half('n / 2'), 'src/half.js');
    const { project } = await repair({ script, old: half('n / 3'), work: MID.replace('half(a + b)', 'a + b') });
    assert.equal(project.read('src/half.js'), half('n / 2'));
  });

  it('is stopped when it loops, long before the limit of the gate', async () => {
    const endless = 'export function half(n) {\n  while (n > 0) n += 0;\n  return n;\n}\n';
    const script = [endless, half('n / 2')].map((source) => replyWith(source, 'src/half.js'));
    const { manifest } = await repair({ script, old: half('n / 3') });
    assert.deepEqual(
      manifest.attempts.map(({ outcome }) => outcome),
      ['rolled_back', 'kept'],
    );
    assert.ok(Number(/timed out after (\d+) s/.exec(manifest.attempts[0].why)[1]) < 100);
  });

  const WELL_TESTED = [
    ['mid(2, 10)', 6],
    ['mid(1, 3)', 2],
    ['mid(0, 0)', 0],
  ];

  it('is found with no call when one single edit alone passes', async () => {
    const { project, manifest } = await repair({ script: 'I am not sure.', old: half('n * 2'), cases: WELL_TESTED });
    assert.equal(project.read('src/half.js'), half('n / 2'));
    assert.deepEqual(
      [ollama.requests.length, manifest.iterations.tier1, manifest.attempts[0].single_edit],
      [0, 0, true],
    );
    assert.match(manifest.fix_reason, /"\*" became "\/" at src\/half\.js:2/);
  });

  it("is no single edit when that would take back the task's own change", async () => {
    ollama = await startOllamaStandIn('GIVE UP: the tests are out of date');
    const project = createProject({
      config: { gates: { test: 'node --test' }, tier2: { enabled: false } },
      committed: {
        'package.json': '{ "type": "module" }\n',
        'src/half.js': half('n / 2'),
        'src/mid.js': MID,
        'test/mid.test.js': testsOf('mid', WELL_TESTED),
      },
      uncommitted: { 'src/half.js': half('n * 2') },
    });
    await project.expect(1, ['start'], { env: { OLLAMA_HOST: ollama.url } });
    assert.deepEqual([project.read('src/half.js'), ollama.requests.length], [half('n * 2'), 1]);
  });

  it('is finished by a single edit when the model has mended only a part', async () => {
    const work = MID.replace('a + b', 'a + b + 4');
    const { project, manifest } = await repair({
      script: replyWith(MID, 'src/mid.js'),
      old: half('n * 2'),
      work,
      cases: WELL_TESTED,
    });
    assert.deepEqual(
      manifest.attempts.map(({ outcome, single_edit: isSingleEdit }) => [outcome, isSingleEdit]),
      [
        ['kept', undefined],
        ['kept', true],
      ],
    );
    assert.equal(project.read('src/half.js'), half('n / 2'));
  });

  it('gets the time that the test needed before the task broke it', async () => {
    ollama = await startOllamaStandIn(replyWith(half('n / 2'), 'src/half.js'));
    const slow = `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { half } from '../src/half.js';
test('slow', async () => {
  assert.equal(half(4), 2);
  await setTimeout(18_000);
});\n`;
    const project = createProject({
      config: { gates: { test: 'node --test', proof: false }, tier1: { max_iterations: 1 }, tier2: { enabled: false } },
      committed: { 'package.json': '{ "type": "module" }\n', 'src/half.js': half('n / 2'), 'test/half.test.js': slow },
      uncommitted: { 'src/half.js': half('n / 3') },
    });
    await project.expect(0, ['start'], { env: { OLLAMA_HOST: ollama.url } });
    assert.equal(project.read('src/half.js'), half('n / 2'));
  });

  describe('that has missed once', () => {
    const mid = (body) => `/** The mean of two numbers. */\nexport function mid(a, b) {\n  ${body}\n}\n`;
    const WRONG = 'const sum = a + b + 7;\n  return sum / 3;';
    const rewrite = (body, then, more) =>
      repair({
        script: [mid(body), ...then.map(mid)].map((source) => replyWith(source, 'src/mid.js')),
        old: '',
        work: mid(body),
        cases: WELL_TESTED,
        config: { tier1: { max_iterations: 3 } },
        ...more,
      });

    it("writes the task's own function afresh, without seeing its code", async () => {
      const { project, manifest } = await rewrite(WRONG, ['return (a + b) / 2;']);
      assert.match(
        ollama.requests[1].prompt,
        /The mean of two numbers[^]*mid\(a, b\) {\n {2}\.\.\.\n}[^]*mid\(2, 10\)/,
      );
      assert.doesNotMatch(ollama.requests[1].prompt, /sum/);
      assert.equal(project.read('src/mid.js'), mid('return (a + b) / 2;'));
      assert.match(manifest.fix_reason, /Wrote mid afresh/);
    });

    it('does not keep a fresh function that only fails less, and goes back to mending', async () => {
      const { manifest } = await rewrite(WRONG, ['return a * 2;', 'const sum = a + b;\n  return sum / 2;']);
      assert.deepEqual(
        manifest.attempts.map(({ outcome }) => outcome),
        ['unusable', 'rolled_back', 'kept'],
      );
      assert.match(ollama.requests[2].prompt, /a \+ b \+ 7/);
    });

    it('changes no older function along with the fresh one', async () => {
      const fresh = half('n / 2') + mid('return half(a + b);');
      const script = [mid(WRONG), fresh].map((source) => replyWith(source, 'src/mid.js'));
      const own = `${half('n / 2 || 0')}\n`;
      const { project, manifest } = await rewrite(WRONG, [], { script, work: own + mid(WRONG) });
      assert.equal(project.read('src/mid.js'), own + mid('return half(a + b);'));
      assert.deepEqual(manifest.attempts[1].unvouched_edits, ['half in src/mid.js']);
    });

    it('still sees a function with a branch that no test takes', async () => {
      const guard = 'if (a > b) throw new RangeError("order");\n  ';
      await rewrite(guard + WRONG, [`${guard}return (a + b) / 2;`]);
      assert.match(ollama.requests[1].prompt, /RangeError/);
    });
  });

  it('is left to the model when single edits are switched off', async () => {
    const script = replyWith(half('n / 2'), 'src/half.js');
    await repair({ script, old: half('n * 2'), cases: WELL_TESTED, config: { single_edits: false } });
    assert.equal(ollama.requests.length, 1);
  });

  it('is asked for in another way after an echo', async () => {
    const script = [replyWith(half('n * 2'), 'src/half.js'), '```diff\n- return n * 2;\n+ return n / 2;\n```'];
    const { project } = await repair({ script, old: half('n * 2') });
    assert.match(ollama.requests[1].prompt, /Do not write the function again/);
    assert.equal(project.read('src/half.js'), half('n / 2'));
  });
});
