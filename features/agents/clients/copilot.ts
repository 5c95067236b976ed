import { explainBlock } from '../hooks/answer.js';
import { readUsualFields } from '../hooks/hook-input.js';
import type { Client } from './client.js';
import { GATE_TIMEOUT_SECONDS, splitCommand } from './usual.js';

export const copilot: Client = {
  name: 'copilot',
  title: 'Copilot CLI',
  events: {
    'user-prompt-submit': 'userPromptSubmitted',
    'session-start': 'sessionStart',
    'subagent-start': 'subagentStart',
    stop: 'agentStop',
    'subagent-stop': 'subagentStop',
  },
  hooks: {
    file: '.github/hooks/sentinel.json',
    seed: { version: 1 },
    isGrouped: false,
    commandKey: 'bash',
    timeout: { key: 'timeoutSec', unitsPerSecond: 1, defaultSeconds: 30 },
    offSwitch: { path: ['disableAllHooks'], value: true },
  },
  servers: {
    file: '.github/mcp.json',
    hiddenBy: '.mcp.json',
    format: 'json',
    key: 'mcpServers',
    describe: splitCommand,
    defaults: { tools: ['*'], timeout: GATE_TIMEOUT_SECONDS * 1000 },
  },
  nextStep: 'Start Copilot CLI, and trust the folder.',
  shellVariable: 'COPILOT_CLI',
  mostBlocks: () => 8,
  isCaller: (fields, env) => env.COPILOT_PROJECT_DIR !== undefined && 'timestamp' in fields,
  read(fields, name) {
    // Its own hooks get camelCase, and those of Claude Code a mixture.
    const usual = {
      ...fields,
      session_id: fields.sessionId ?? fields.session_id,
      agent_id: fields.agentId ?? fields.agent_id,
      agent_type: fields.agentType ?? fields.agent_type ?? fields.agentName,
    };
    const input = readUsualFields(usual, name);
    // A subagent fires both kinds of stop.
    return name === 'stop' && input.agentId ? { ...input, isIgnored: true } : input;
  },
  write(answer) {
    const { block, context, message } = answer;
    const decision = block
      ? { decision: 'block', reason: explainBlock(answer) }
      : { additionalContext: context || undefined };
    return { lines: [...(message ? [{ type: 'progress', message }] : []), decision] };
  },
};
