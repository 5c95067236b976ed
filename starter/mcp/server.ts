// The caller is the agent whose work is judged. So a tool takes a task's id and nothing else, and refuses the rest.
import { type CallToolResult, McpServer } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { version } from '../version.js';
import { callCommand } from './call-command.js';
import { withProgress } from './progress.js';
import type { SessionStart } from './session-start.js';
import { verdictSchema, verify } from './verify.js';

const INSTRUCTIONS =
  'Sentinel checks whether work in this repository is done. Call `context` before you begin a task. ' +
  'Call `verify` before you say that it is done, and mend what that reports.';

const READS_ONLY = { readOnlyHint: true, openWorldHint: false };

const takeTask = (description: string) => z.strictObject({ task: z.string().min(1).optional().describe(description) });

export function createServer(findStart: () => Promise<SessionStart>): McpServer {
  const server = new McpServer({ name: 'sentinel', version }, { instructions: INSTRUCTIONS });
  server.registerTool(
    'verify',
    {
      description:
        "Check the work in this repository: scan the change for placeholders, run the project's build, tests and " +
        'lint, and find out whether the tests really check the changed code. It repairs nothing, and may take minutes.',
      inputSchema: takeTask("A task's key from `tasks`. The work is then also held to what that task asks for."),
      outputSchema: verdictSchema,
      annotations: { destructiveHint: false, openWorldHint: false },
    },
    ({ task }, context) => withProgress(context, async (caller) => verify(task, await findStart(), caller)),
  );
  server.registerTool(
    'context',
    {
      description: 'What earlier runs changed or left failing, which you should know before you write code.',
      inputSchema: takeTask('The task that you are about to do. What bears on it comes first.'),
      annotations: READS_ONLY,
    },
    ({ task }, { mcpReq }) => relay(['context', ...(task ? [`--task=${task}`] : [])], mcpReq.signal),
  );
  server.registerTool(
    'tasks',
    {
      description:
        "The project's tasks as JSON: each one's key, title, files and dependencies, and whether it is ticked.",
      inputSchema: z.strictObject({}),
      annotations: READS_ONLY,
    },
    (_none, { mcpReq }) => relay(['tasks', '--json'], mcpReq.signal),
  );
  server.registerTool(
    'status',
    {
      description: 'How the latest run of each task ended. The code may have changed since: only `verify` tells.',
      inputSchema: takeTask('Show every run of this task, with its reason.'),
      annotations: READS_ONLY,
    },
    ({ task }, { mcpReq }) => relay(['status', ...(task ? ['--', task] : [])], mcpReq.signal),
  );
  return server;
}

async function relay(args: string[], signal: AbortSignal): Promise<CallToolResult> {
  const { stdout, stderr, failed } = await callCommand(args, { signal });
  const texts = failed ? [stderr] : [stdout || 'There is nothing to tell.', stderr].filter(Boolean);
  return { content: texts.map((text) => ({ type: 'text', text })), isError: failed };
}
