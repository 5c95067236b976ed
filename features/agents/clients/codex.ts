import { isGateHook } from '../hooks/events.js';
import { readUsualFields } from '../hooks/hook-input.js';
import type { Client } from './client.js';
import { GATE_TIMEOUT_SECONDS, splitCommand, writeUsualAnswer } from './usual.js';

export const codex: Client = {
  name: 'codex',
  title: 'Codex',
  events: {
    'user-prompt-submit': 'UserPromptSubmit',
    'session-start': 'SessionStart',
    'subagent-start': 'SubagentStart',
    stop: 'Stop',
    'subagent-stop': 'SubagentStop',
  },
  hooks: {
    file: '.codex/hooks.json',
    isGrouped: true,
    commandKey: 'command',
    timeout: { key: 'timeout', unitsPerSecond: 1, defaultSeconds: 600 },
  },
  servers: {
    file: '.codex/config.toml',
    format: 'toml',
    key: 'mcp_servers',
    describe: splitCommand,
    defaults: {
      tool_timeout_sec: GATE_TIMEOUT_SECONDS,
      // A server gets only the variables that are named.
      env_vars: ['SENTINEL_HOME', 'SENTINEL_CHECKOUT', 'SENTINEL_TEMPORAL_BIN', 'SENTINEL_PAYLOAD_KEY'],
    },
  },
  nextStep: 'Start Codex, trust the project, and trust each of the hooks under /hooks.',
  shellVariable: 'CODEX_THREAD_ID',
  // `codex exec` prints none.
  hidesMessages: true,
  read: readUsualFields,
  write(answer, name) {
    // It rejects the whole answer to a stop that carries context.
    const allowed = isGateHook(name) && !answer.block ? { message: answer.message } : answer;
    return { lines: [writeUsualAnswer(allowed, this.events[name])] };
  },
};
