// Aider with its own test loop and its defaults for the model. It is given the task's files, the failing tests and their output.
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { execa } from 'execa';
import { exists } from '../../../platform/files/files.js';
import { succeeded } from '../../../platform/process/command-outcome.js';
import { inCheckout, runSuite } from '../cases.js';
import { CONTEXT_TOKENS } from '../meter.js';
import { CACHE } from '../packages.js';

export const AIDER = 'aider-chat==0.86.2';
const UNATTENDED = ['--yes-always', '--no-pretty', '--no-fancy-input', '--no-auto-commits', '--no-gitignore'];
const OFFLINE = [
  '--no-analytics',
  '--no-check-update',
  '--no-show-release-notes',
  '--no-show-model-warnings',
  '--no-detect-urls',
  '--no-suggest-shell-commands',
  '--disable-playwright',
];
/** Nothing listens there, so whatever else it may try to fetch stays on this machine. */
const NO_NETWORK = 'http://127.0.0.1:9';

export async function aider(repairCase, { url, model }, score) {
  const { published, task } = repairCase;
  const program = await install();
  const home = await mkdtemp(path.join(CACHE, 'aider-home-'));
  const name = `ollama_chat/${model}`;
  const env = {
    ...published.env,
    HOME: home,
    CARGO_HOME: process.env.CARGO_HOME ?? path.join(process.env.HOME, '.cargo'),
    RUSTUP_HOME: process.env.RUSTUP_HOME ?? path.join(process.env.HOME, '.rustup'),
    OLLAMA_API_BASE: url,
    LITELLM_LOCAL_MODEL_COST_MAP: 'True',
    BROWSER: 'true',
    http_proxy: NO_NETWORK,
    https_proxy: NO_NETWORK,
    no_proxy: '127.0.0.1',
  };
  // With the model described, it does not download a list of models.
  const facts = { max_input_tokens: CONTEXT_TOKENS, litellm_provider: 'ollama_chat', mode: 'chat' };
  await writeFile(path.join(home, '.aider.model.metadata.json'), JSON.stringify({ [name]: facts }));
  try {
    return await inCheckout(repairCase, async (cwd) => {
      const { outcome, report } = await runSuite(published, cwd);
      // Without them, a reply that mentions a test file only has it added to the chat, and its edit is lost.
      const failing = new Set(report?.tests.flatMap(({ status, file }) => (status === 'failed' && file ? file : [])));
      const tests = [...failing].filter((file) => !task.files.includes(file)).flatMap((file) => ['--read', file]);
      const message = path.join(home, 'message.txt');
      await writeFile(message, `${task.text}\n\nThe tests fail. Fix the code.\n\n${outcome.output}`);
      const loop = ['--auto-test', '--test-cmd', published.test, '--message-file', message, '--timeout', '7200'];
      // Or else it asks the model to summarise the chat, which would use up an iteration.
      const history = ['--max-chat-history-tokens', String(CONTEXT_TOKENS)];
      const args = ['--model', name, ...loop, ...history, ...UNATTENDED, ...OFFLINE, ...tests, ...task.files];
      const { all } = await execa(program, args, { cwd, env, stdin: 'ignore', all: true, reject: false });
      return score(cwd, succeeded((await runSuite(published, cwd)).outcome), all);
    });
  } finally {
    await rm(home, { recursive: true, force: true });
  }
}

async function install() {
  const folder = path.join(CACHE, AIDER.replace('==', '-'));
  const program = path.join(folder, 'bin', 'aider');
  if (await exists(program)) return program;
  console.error(`Installing ${AIDER}`);
  await execa`python3 -m venv ${folder}`;
  await execa`${path.join(folder, 'bin', 'pip')} install ${AIDER}`;
  return program;
}
