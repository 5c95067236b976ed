import { isSettings } from '../../../platform/config/settings.js';
import { readText, readUsualFields } from '../hooks/hook-input.js';
import { CLAUDE_SKILL } from './claude-skill.js';
import type { Client } from './client.js';
import { splitCommand, writeUsualAnswer } from './usual.js';

export const claude: Client = {
  name: 'claude',
  title: 'Claude Code',
  events: {
    'user-prompt-submit': 'UserPromptSubmit',
    'session-start': 'SessionStart',
    'subagent-start': 'SubagentStart',
    'post-tool-use': 'PostToolUse',
    stop: 'Stop',
    'subagent-stop': 'SubagentStop',
    'task-completed': 'TaskCompleted',
  },
  hooks: {
    file: '.claude/settings.json',
    isGrouped: true,
    // Older versions call the tool Task.
    matchers: { 'post-tool-use': 'Agent|Task' },
    commandKey: 'command',
    timeout: { key: 'timeout', unitsPerSecond: 1, defaultSeconds: 600 },
    offSwitch: { path: ['disableAllHooks'], value: true },
  },
  servers: { file: '.mcp.json', format: 'json', key: 'mcpServers', describe: splitCommand },
  ownFiles: [CLAUDE_SKILL],
  projectWord: '"${CLAUDE_PROJECT_DIR:-.}"',
  nextStep: 'Start a new session of Claude Code, and approve the MCP server when it asks.',
  shellVariable: 'CLAUDECODE',
  mostBlocks: ({ CLAUDE_CODE_STOP_HOOK_BLOCK_CAP: cap }) => (Number(cap) > 0 ? Number(cap) : 8),
  read(fields, name, env) {
    const response = isSettings(fields.tool_response) ? fields.tool_response : {};
    const tasks = Array.isArray(fields.background_tasks) ? fields.background_tasks : [];
    return {
      ...readUsualFields(fields, name),
      projectFolder: env.CLAUDE_PROJECT_DIR,
      isFromPerson: !readText(fields.prompt)?.trimStart().startsWith('<task-notification>'),
      isHousekeeping: name === 'subagent-stop' && fields.agent_type === '',
      busySubagents: tasks.filter(isBusySubagent).length,
      called: { agentId: readText(response.agentId), isLaunchOnly: response.status === 'async_launched' },
    };
  },
  write(answer, name) {
    const { block, context, message } = answer;
    // This event has no JSON that keeps the task open.
    if (block && name === 'task-completed') return { lines: [], refusal: block };
    return { lines: block || context || message ? [writeUsualAnswer(answer, this.events[name])] : [] };
  },
};

/** A background shell, such as a dev server, may never end, so nothing waits for one. */
function isBusySubagent(task: unknown): boolean {
  if (!isSettings(task)) return false;
  const isAgent = /agent|workflow/.test(readText(task.type) ?? '');
  return isAgent && ['running', 'pending'].includes(readText(task.status) ?? 'running');
}
