// Runs a real client that sees nothing of the developer's: no home, no settings and no key.
import { existsSync, mkdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { execa } from 'execa';
import { tempFolder } from '../support/folders.js';
import { sharedHome } from '../support/shared-home.js';
import { startScriptedApi } from './scripted-api.js';

const CACHE = process.env.CLIENTS_FOLDER ?? path.join(tmpdir(), `sentinel-test-clients-${process.getuid()}`);
const locate = ({ program }) => path.join(CACHE, 'node_modules', program);

export async function installClient(client) {
  if (existsSync(locate(client))) return;
  mkdirSync(CACHE, { recursive: true });
  await execa('npm', ['install', '--prefix', CACHE, '--ignore-scripts', '--no-audit', '--no-fund', client.npm]);
}

/** The prompt is the first script's words. Returns what the API heard and was offered, and what the user was shown. */
export async function runClient(client, root, scripts, { cwd = root, env: extra } = {}) {
  const api = await startScriptedApi(scripts);
  const env = {
    PATH: process.env.PATH,
    HOME: tempFolder(client.home?.(api.url, root)),
    TMPDIR: tempFolder(),
    // Whatever else it might send goes to the scripted API, which relays nothing.
    HTTP_PROXY: api.url,
    HTTPS_PROXY: api.url,
    NO_PROXY: '127.0.0.1,localhost',
    SENTINEL_HOME: sharedHome(),
    ...client.env(api.url),
    ...extra,
  };
  const file = locate(client);
  const command = [...(file.endsWith('.cjs') ? [process.execPath] : []), file, ...client.args(Object.keys(scripts)[0])];
  try {
    const options = { cwd, env, extendEnv: false, stdin: 'ignore', all: true, timeout: 110_000 };
    const { all } = await execa(command[0], command.slice(1), options);
    return { heard: api.heard, offered: api.offered, shown: all };
  } finally {
    api.close();
  }
}
