// A real Claude Code in a temporary folder. It sees nothing of the developer's: no home, no settings and no key.
import path from 'node:path';
import { execa } from 'execa';
import { tempFolder } from '../support/folders.js';
import { sharedHome } from '../support/shared-home.js';
import { startScriptedApi } from './scripted-api.js';

const PACKAGE = '@anthropic-ai/claude-code';

/** Returns the path of its launcher. */
export async function installClaude() {
  const folder = tempFolder({ 'package.json': '{}' });
  await execa('npm', ['install', '--ignore-scripts', '--no-audit', '--no-fund', PACKAGE], { cwd: folder });
  return path.join(folder, 'node_modules', PACKAGE, 'cli-wrapper.cjs');
}

/** Runs `claude -p` on the first script's words. Returns what the API heard, and the client's messages to the user. */
export async function runClaude(launcher, root, scripts, { tools = [] } = {}) {
  const api = await startScriptedApi(scripts);
  const home = tempFolder();
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    TMPDIR: tempFolder(),
    CLAUDE_CONFIG_DIR: path.join(home, '.claude'),
    ANTHROPIC_API_KEY: 'dummy-key',
    ANTHROPIC_BASE_URL: api.url,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: '1',
    CLAUDE_CODE_ENABLE_TODO_TOOLS: '1',
    DISABLE_AUTOUPDATER: '1',
    DISABLE_ERROR_REPORTING: '1',
    DISABLE_TELEMETRY: '1',
    // Whatever else it might send goes to the scripted API, which relays nothing.
    HTTP_PROXY: api.url,
    HTTPS_PROXY: api.url,
    NO_PROXY: '127.0.0.1,localhost',
    SENTINEL_HOME: sharedHome(),
  };
  const flags = ['--output-format', 'stream-json', '--verbose', '--permission-mode', 'acceptEdits'];
  try {
    const { stdout } = await execa(
      process.execPath,
      [launcher, '-p', ...flags, '--allowedTools', ['Write', 'Agent', ...tools].join(',')],
      { cwd: root, env, extendEnv: false, input: Object.keys(scripts)[0], timeout: 110_000 },
    );
    return { heard: api.heard, shown: stdout.split('\n').filter((line) => line.includes('"type":"system"')) };
  } finally {
    api.close();
  }
}
