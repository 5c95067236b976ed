import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { appendFileSync, readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { parse as parseJson } from 'jsonc-parser';
import { describe, it } from 'mocha';
import { parse as parseToml } from 'smol-toml';
import {
  CLIENTS,
  findClient,
  installClient,
  isHooked,
  listStepsLeft,
  removeClient,
} from '../../../../features/agents/index.js';
import { listClientFiles } from '../../../../features/agents/set-up/client-files.js';
import { isProtectedPath } from '../../../../features/scan/index.js';
import { tempFolder, writeFiles } from '../../../support/folders.js';

const ON_PATH = { call: 'sentinel', words: ['sentinel'] };
const MOVED = { call: "node '/a b/dist/starter/cli.js'", words: ['node', '/a b/dist/starter/cli.js'] };
const LOCAL = { call: '"$(git rev-parse --show-toplevel)"/node_modules/.bin/sentinel' };

function repositoryWith(files) {
  const gitDir = tempFolder();
  return { root: tempFolder(files), gitDir, commonDir: gitDir };
}

/** Every file's bytes, and every folder. */
function readAll({ root }) {
  const read = (file) => (statSync(file).isFile() ? readFileSync(file, 'latin1') : 'a folder');
  return Object.fromEntries(readdirSync(root, { recursive: true }).map((name) => [name, read(path.join(root, name))]));
}

/** Settings of the user's own in each of the client's shared files, saved as on Windows. */
function usersFiles({ hooks, servers, events }) {
  const note = (list, text) => (list.allowsComments ? ` // ${text}` : '');
  const server = `"${servers.key}": {\n\t\t"db": { "command": "db" }${note(servers, 'theirs')}\n\t}`;
  const own = hooks && `"hooks": {\n\t\t"${events.stop}": [${note(hooks, 'none yet')}\n\t\t]\n\t}`;
  const files = {
    [servers.file]:
      servers.format === 'toml' ? '# Ours\nmodel = "x"\n\n[mcp_servers.db]\ncommand = "db"\n' : `{\n\t${server}\n}`,
    ...(hooks && { [hooks.file]: `{\n\t${own}${hooks.file === servers.file ? `,\n\t${server}` : ''}\n}` }),
  };
  return Object.fromEntries(
    Object.entries(files).map(([file, text]) => [file, `\uFEFF${text.replaceAll('\n', '\r\n')}`]),
  );
}

function readServers({ root }, { servers }) {
  const text = readFileSync(path.join(root, servers.file), 'utf8').replace('\uFEFF', '');
  return (servers.format === 'toml' ? parseToml(text) : parseJson(text))[servers.key];
}

for (const client of CLIENTS) {
  describe(`the set-up of ${client.title}`, () => {
    for (const [start, files] of Object.entries({ nothing: {}, "the user's settings": usersFiles(client) })) {
      it(`changes nothing the second time, follows a move, and is undone to ${start}`, async () => {
        const repository = repositoryWith(files);
        const before = readAll(repository);
        for (const program of [ON_PATH, MOVED, LOCAL]) {
          await installClient(repository, client, program);
          const installed = readAll(repository);
          const again = await installClient(repository, client, program);
          assert.ok(again.every(({ state }) => state === 'unchanged'));
          assert.deepEqual(readAll(repository), installed);
          assert.equal(JSON.stringify(readServers(repository, client).sentinel).includes('/a b/'), program === MOVED);
          assert.match((await listStepsLeft(repository, client, program)).join(), /^No stop has been gated yet/);
        }
        assert.equal(await isHooked(repository, client, 'stop'), true);
        await removeClient(repository, client);
        assert.deepEqual(readAll(repository), before);
        assert.equal(await isHooked(repository, client), false);
      });
    }

    it('is undone in another clone, which has no record of it', async () => {
      const [bare, used] = [repositoryWith({}), repositoryWith(usersFiles(client))];
      for (const repository of [bare, used]) {
        await installClient(repository, client, ON_PATH);
        await removeClient({ ...repository, gitDir: tempFolder() }, client);
      }
      assert.deepEqual(readAll(bare), {});
      const left = Object.values(readAll(used)).join();
      assert.doesNotMatch(left, /sentinel/);
      const comments = (text) => new Set(text.match(/(?:\/\/|#) \w+/g));
      assert.deepEqual(comments(left), comments(Object.values(usersFiles(client)).join()));
      assert.deepEqual(Object.keys(readServers(used, client)), ['db']);
    });

    it("is out of a fixer's reach", () => {
      for (const { file } of listClientFiles(client)) assert.ok(isProtectedPath(file), file);
    });
  });
}

describe("a client's set-up", () => {
  const [claude, codex, gemini, opencode] = ['claude', 'codex', 'gemini', 'opencode'].map(findClient);

  it('keeps what the user has added since', async () => {
    const repository = repositoryWith({ '.claude/settings.json': '{ "model": "opus" }' });
    const file = (name) => path.join(repository.root, name);
    for (const client of [claude, codex]) await installClient(repository, client, ON_PATH);
    appendFileSync(file('.claude/settings.json'), '\n\n');
    appendFileSync(file('.claude/skills/sentinel/SKILL.md'), 'Also run the linter.\n');
    appendFileSync(file('.codex/config.toml'), '[mcp_servers.sentinel.tools.verify]\na = 1\n# Mine\n[tui]\nb = 2\n');
    assert.equal((await removeClient(repository, claude))[1].state, 'theirs');
    await removeClient(repository, codex);
    assert.equal(readFileSync(file('.claude/settings.json'), 'utf8'), '{ "model": "opus" }\n\n');
    assert.equal(readFileSync(file('.codex/config.toml'), 'utf8'), '# Mine\n[tui]\nb = 2\n');
  });

  it("leaves alone a server of the same name that is the user's", async () => {
    const theirs = '{"mcpServers":{"sentinel":{"command":"npx","args":["sentinel","mcp"]}}}';
    const repository = repositoryWith({ '.mcp.json': theirs });
    await installClient(repository, claude, ON_PATH);
    await removeClient(repository, claude);
    assert.deepEqual(readAll(repository), { '.mcp.json': theirs });
  });

  it('puts the server in a list that would hide its own, and leaves it there while another client needs it', async () => {
    const theirs = { '.mcp.json': '{"mcpServers":{}}' };
    const [repository, copilot] = [repositoryWith(theirs), findClient('copilot')];
    await installClient(repository, copilot, ON_PATH);
    assert.deepEqual(readServers(repository, claude).sentinel.args, ['mcp']);
    await installClient(repository, claude, ON_PATH);
    await removeClient(repository, copilot);
    assert.deepEqual(readServers(repository, claude).sentinel.args, ['mcp']);
    await removeClient(repository, claude);
    assert.deepEqual(readAll(repository), theirs);
  });

  it("makes no list that would hide the user's servers from another client", async () => {
    const copilot = findClient('copilot');
    for (const theirs of ['{"mcpServers":{"db":{"command":"db"}}}', '{"mcpServers":{"db":']) {
      const repository = repositoryWith({ '.github/mcp.json': theirs });
      const changes = await installClient(repository, claude, ON_PATH);
      assert.match(changes.at(-1).obstacle, /would hide your servers in \.github\/mcp\.json from Copilot/);
      assert.equal(readAll(repository)['.mcp.json'], undefined);
      assert.match((await listStepsLeft(repository, claude, ON_PATH)).join(), /^No stop has been gated yet/);
    }
    const repository = repositoryWith({});
    for (const client of [copilot, claude]) await installClient(repository, client, ON_PATH);
    assert.deepEqual(Object.keys(readServers(repository, claude)), ['sentinel']);
  });

  it('writes no file when one of them cannot take it', async () => {
    for (const toml of ['model = ', 'mcp_servers = 1', 'mcp_servers = { db = { command = "db" } }']) {
      const repository = repositoryWith({ '.codex/config.toml': toml });
      await assert.rejects(installClient(repository, codex, ON_PATH), /config.toml is left untouched/);
      assert.deepEqual(Object.keys(readAll(repository)), ['.codex', '.codex/config.toml']);
    }
  });

  it('knows the setting that switches the hooks off', async () => {
    const repository = repositoryWith({ '.gemini/settings.json': '{ "hooksConfig": { "enabled": false } }' });
    await installClient(repository, gemini, ON_PATH);
    assert.match((await listStepsLeft(repository, gemini, ON_PATH)).join(), /hooksConfig.enabled .* switches/);
  });

  it('blocks nothing in Gemini CLI where sentinel is not installed', async () => {
    const repository = repositoryWith({});
    await installClient(repository, gemini, MOVED);
    const [{ hooks }] = JSON.parse(readAll(repository)['.gemini/settings.json']).hooks.AfterAgent;
    assert.equal(hooks[0].timeout, 3_600_000);
    assert.equal(spawnSync('/bin/sh', ['-c', hooks[0].command], { env: { PATH: tempFolder() } }).status, 1);
  });

  it("starts a project's own server from any of its folders", async () => {
    const repository = repositoryWith({ 'a b/c': '' });
    writeFiles(repository.root, { 'node_modules/.bin/sentinel': '#!/bin/sh\necho "$@"' });
    execFileSync('sh', ['-c', 'git init -q && chmod +x node_modules/.bin/sentinel'], { cwd: repository.root });
    await installClient(repository, opencode, LOCAL);
    const [command, ...args] = readServers(repository, opencode).sentinel.command;
    assert.equal(execFileSync(command, args, { cwd: path.join(repository.root, 'a b'), encoding: 'utf8' }), 'mcp\n');
  });
});
