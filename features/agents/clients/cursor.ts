import { explainBlock } from '../hooks/answer.js';
import { readText, readUsualFields } from '../hooks/hook-input.js';
import type { Client } from './client.js';
import { splitCommand } from './usual.js';

export const cursor: Client = {
  name: 'cursor',
  title: 'Cursor',
  // A subagent's stop does not say which one it is, so its work is gated with its parent's.
  events: { 'user-prompt-submit': 'beforeSubmitPrompt', 'session-start': 'sessionStart', stop: 'stop' },
  hooks: {
    file: '.cursor/hooks.json',
    allowsComments: true,
    seed: { version: 1 },
    isGrouped: false,
    commandKey: 'command',
    // It documents no default, so a short one is assumed.
    timeout: { key: 'timeout', unitsPerSecond: 1, defaultSeconds: 60 },
    // Sentinel counts the blocks. By default, Cursor would drop the sixth.
    gateKeys: { loop_limit: null },
  },
  servers: {
    file: '.cursor/mcp.json',
    allowsComments: true,
    format: 'json',
    key: 'mcpServers',
    workspaceWord: '${workspaceFolder}',
    describe: splitCommand,
  },
  nextStep: 'Trust the workspace in Cursor, start a new chat, and enable the MCP server in its settings.',
  shellVariable: 'CURSOR_AGENT',
  hidesMessages: true,
  isCaller: (fields) => 'cursor_version' in fields,
  read(fields, name) {
    const roots = Array.isArray(fields.workspace_roots) ? fields.workspace_roots : [];
    // Of a workspace's several roots, a hook runs in the one that holds it.
    const cwd = roots.includes(process.cwd()) ? process.cwd() : readText(roots[0]);
    const input = readUsualFields({ ...fields, session_id: fields.conversation_id ?? fields.session_id, cwd }, name);
    // An agent that the user stopped has claimed nothing, and must not be started again.
    const isCutShort = fields.status === 'aborted' || fields.status === 'error';
    return { ...input, isSentBack: Number(fields.loop_count) > 0, isIgnored: input.isIgnored || isCutShort };
  },
  write(answer, name) {
    if (name === 'stop') return { lines: [{ followup_message: explainBlock(answer) }] };
    const context = { additional_context: answer.context || undefined };
    return { lines: [name === 'user-prompt-submit' ? { continue: true, ...context } : context] };
  },
};
