import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { execa } from 'execa';
import { moduleWithTest } from '../support/agents.js';
import { NO_OLLAMA, sentinel } from '../support/cli.js';
import { tempFolder } from '../support/folders.js';
import { createProject } from '../support/project.js';
import { CLI, eventually } from '../support/runtime.js';
import { sharedHome } from '../support/shared-home.js';

const createShop = (gates) =>
  createProject({
    config: { gates: { test: 'node --test', proof: false, ...gates } },
    committed: {
      'package.json': '{ "type": "module" }\n',
      'tasks.md': '- [ ] T001 Add `tax` in src/tax.js\n',
      ...moduleWithTest('base', 1),
    },
  });

describe('sentinel mcp', () => {
  let client;
  afterEach(() => client?.close());

  async function connect({ root }) {
    client = new Client({ name: 'test', version: '1' });
    const env = { ...process.env, SENTINEL_HOME: sharedHome(), OLLAMA_HOST: NO_OLLAMA };
    const options = { command: process.execPath, args: [CLI, 'mcp'], cwd: root, env, stderr: 'ignore' };
    await client.connect(new StdioClientTransport(options));
    return async (name, given = {}, requestOptions) => {
      const result = await client.callTool({ name, arguments: given }, requestOptions);
      return { ...result, text: result.content.map(({ text }) => text).join('\n') };
    };
  }

  it('offers four tools that take a task and nothing else', async () => {
    const shop = createShop();
    const call = await connect(shop);
    const { tools } = await client.listTools();
    assert.deepEqual(
      Object.fromEntries(tools.map(({ name, inputSchema }) => [name, Object.keys(inputSchema.properties ?? {})])),
      { verify: ['task'], context: ['task'], tasks: [], status: ['task'] },
    );
    for (const [given, refusal] of [
      [{ base: 'HEAD' }, /base/],
      [{ trust_config: true }, /trust_config/],
      [{ agent_type: 'scout' }, /agent_type/],
      [{ task: '--trust-config' }, /has no task --trust-config\. Its tasks are: T001\./],
      [{ task: 'SENTINEL-T001' }, /has no task SENTINEL-T001/],
    ]) {
      const { isError, text } = await call('verify', given);
      assert.equal(isError, true);
      assert.match(text, refusal);
    }
    assert.equal(shop.has('.claude/sentinel'), false);
    assert.equal(JSON.parse((await call('tasks')).text).tasks[0].key, 'T001');
  });

  it('verifies with progress, says what to mend, and names the gates that did not run', async () => {
    const shop = createShop();
    const call = await connect(shop);
    shop.write({ ...moduleWithTest('tax', 2), 'src/tax.js': 'export const tax = () => 3;\n' });
    const steps = [];
    const failed = await call('verify', { task: 't001' }, { onprogress: (step) => steps.push(step) });
    assert.deepEqual([failed.isError, failed.structuredContent.verified], [false, false]);
    assert.match(failed.text, /^Not verified \(SENTINEL_FAILURE\)\. The test gate failed[^]*\$ node --test/);
    assert.ok(steps.some(({ message }) => /Scan/.test(message)));
    assert.ok(steps.every(({ progress }, index) => progress === index + 1));
    assert.match((await call('status')).text, /T001 +❌ Failed the test gate/);
    assert.match((await call('context', { task: 'T001' })).text, /T001/);

    shop.write(moduleWithTest('tax', 2));
    const { structuredContent: passed } = await call('verify', { task: 'T001' });
    assert.deepEqual([passed.verified, passed.run_id], [true, shop.manifest('T001').run_id]);
    assert.match(passed.report, /Gates that did not run: .*proof \(switched off\)/);

    shop.configure({ enabled: false });
    shop.git('commit', '--quiet', '--all', '--message', 'Switch it off');
    await client.close();
    const { structuredContent: skipped } = await (await connect(shop))('verify');
    assert.equal(skipped.verified, false);
    assert.match(skipped.report, /^Not verified \(SKIPPED\)\. Not checked: sentinel is disabled/);
  });

  it('lets no edit to the config or the tasks excuse a stub, committed or not, nor a restart of the server', async () => {
    const shop = createShop();
    shop.git('switch', '--quiet', '--create', 'work');
    const verify = async (call) => (await call('verify', { task: 'T001' })).structuredContent;
    const call = await connect(shop);
    const first = client;
    shop.write({ ...moduleWithTest('tax', 2), 'src/fee.js': '// TODO: implement\nexport const fee = 0;\n' });
    shop.configure({ gates: { test: 'node --test', proof: false }, placeholders: { enabled: false } });
    try {
      const restarted = await verify(await connect(shop));
      assert.equal(restarted.final_result, 'PLACEHOLDERS');
      assert.match(restarted.report, /The committed config applies/);

      shop.write({ 'tasks.md': '- [ ] T001 Add `tax` in src/tax.js\n- [ ] T002 Add src/fee.js\n' });
      shop.git('commit', '--quiet', '--all', '--message', 'Loosen');
      assert.equal((await verify(call)).final_result, 'PLACEHOLDERS');
    } finally {
      await first.close();
    }
  });

  it("takes a person's uncommitted config and gate script from the session's start, and keeps the agent off the script", async () => {
    const shop = createProject({ committed: { 'check.sh': 'exit 1\n', ...moduleWithTest('base', 1) }, config: {} });
    shop.write({ 'package.json': '{ "type": "module" }\n', 'check.sh': 'node --test\n' });
    shop.configure({ gates: { test: 'sh check.sh', proof: false } });
    const call = await connect(shop);
    await sentinel(shop.root, ['hook', 'session-start'], {
      input: JSON.stringify({ session_id: 'a', cwd: shop.root }),
    });
    const { structuredContent: passed } = await call('verify');
    assert.equal(passed.verified, true, passed.report);
    shop.write({ 'check.sh': 'node --test || true\n' });
    assert.match((await call('verify')).text, /^Not verified[^]*check\.sh.*edited-gate/);
  });

  for (const [how, leave] of Object.entries({
    'the call is cancelled': (cancel) => cancel.abort(),
    'the client goes': () => client.close(),
  })) {
    it(`halts the run when ${how}`, async () => {
      const marks = tempFolder();
      const shop = createShop({ test: `touch ${marks}/began; sleep 100` });
      const call = await connect(shop);
      shop.write(moduleWithTest('tax', 2));
      const cancel = new AbortController();
      const refused = assert.rejects(call('verify', {}, { signal: cancel.signal }));
      await eventually('the gate', () => readdirSync(marks).length > 0);
      await leave(cancel);
      await refused;
      await eventually('a verdict', () => shop.has('.claude/sentinel/WORKTREE/manifest.json'));
      assert.equal(shop.manifest('WORKTREE').final_result, 'HALTED');
    });
  }

  it('prints nothing but the protocol, also outside a repository, and ends with its input', async () => {
    const server = execa(process.execPath, [CLI, 'mcp'], { cwd: tempFolder() });
    const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
    const clientInfo = { name: 'test', version: '1' };
    send({ id: 1, method: 'initialize', params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo } });
    send({ method: 'notifications/initialized' });
    send({ id: 2, method: 'tools/call', params: { name: 'verify', arguments: {} } });
    for await (const line of server) if (JSON.parse(line).id === 2) server.stdin.end();
    const [, { result }, ...more] = (await server).stdout.split('\n').map((line) => JSON.parse(line));
    assert.deepEqual([result.isError, more], [true, []]);
    assert.match(result.content[0].text, /git repository/);
  });

  it("keeps the SDK in its own command's chunk", () => {
    const folder = path.resolve(CLI, '../../chunks');
    const hasSdk = (name) => readFileSync(path.join(folder, name), 'utf8').includes('tools/call');
    assert.match(readdirSync(folder).filter(hasSdk).join(), /^mcp-[\w-]+\.js$/);
  });
});
