import { deadlineFor } from '../hooks/events.js';
import type { OwnFile } from './client.js';
import { GATE_TIMEOUT_SECONDS } from './usual.js';

export const OPENCODE_PLUGIN: OwnFile = {
  file: '.opencode/plugins/sentinel.js',
  render: renderPlugin,
  seal: (digest) => `// Written by sentinel init --agent opencode: ${digest}`,
};

function renderPlugin(program: string): string {
  const line = `exec ${program} hook "$0" --agent opencode --deadline ${deadlineFor(GATE_TIMEOUT_SECONDS)}`;
  return `// OpenCode cannot refuse a stop, so this answers a session that goes idle on failing work with a new prompt.
import { execFile } from 'node:child_process';
import process from 'node:process';

const HOOK = ${JSON.stringify(line)};
const isHeadless = process.argv.includes('run');
// Shared, since a prompt that comes while OpenCode shuts down starts the plugin a second time.
const created = new Set();
const turns = new Map();
const checks = new Set();

export const Sentinel = async ({ client, directory }) => {
  async function tell(message, isAlarm) {
    if (isHeadless) return void process.stderr.write(message + '\\n');
    const body = isAlarm ? { variant: 'warning', duration: 60000 } : { variant: 'info' };
    await client.tui.showToast({ body: { ...body, message } }).catch(() => {});
  }

  async function ask(event, id, fields) {
    const answer = await new Promise((resolve, reject) => {
      const done = (error, stdout) => (error ? reject(error) : resolve(stdout));
      const { stdin } = execFile('sh', ['-c', HOOK, event], { cwd: directory }, done);
      stdin.on('error', () => {}).end(JSON.stringify({ session_id: id, cwd: directory, ...fields }));
    })
      .then(JSON.parse)
      .catch((error) => ({ message: 'Sentinel could not run, so nothing is verified. ' + error, isAlarm: true }));
    if (answer.message) await tell(answer.message, answer.isAlarm);
    return answer;
  }

  async function check(id, turn) {
    const { block } = await ask('stop', id);
    // If the user has written again meanwhile, the next stop is checked instead.
    if (!block || turns.get(id) !== turn) return;
    const body = { agent: turn.agent, model: turn.model, parts: [{ type: 'text', text: block }] };
    const reply = await client.session.prompt({ path: { id }, body }).catch(() => undefined);
    if (!reply?.data) await tell(block, true);
    // The idle event can come after the reply.
    else if (isHeadless) endTurn(id);
  }

  // \`opencode run\` answers these only in its first turn. Later ones get the same answer, or they would wait for ever.
  async function answerPermission({ id: permissionID, sessionID: id }) {
    const isAuto = process.argv.some((word) => ['--auto', '--yolo', '--dangerously-skip-permissions'].includes(word));
    const body = { response: isAuto ? 'once' : 'reject' };
    await client.postSessionIdPermissionsPermissionId({ path: { id, permissionID }, body }).catch(() => {});
  }

  function endTurn(id) {
    const turn = turns.get(id);
    if (!turn?.isOpen) return;
    turn.isOpen = false;
    const checking = check(id, turn).finally(() => checks.delete(checking));
    checks.add(checking);
  }

  return {
    async 'chat.message'({ sessionID: id }, { message, parts }) {
      // A subagent's work is gated with its parent's.
      if ((await client.session.get({ path: { id } })).data?.parentID) return;
      const isFirst = !turns.has(id);
      turns.set(id, { agent: message.agent, model: message.model, isOpen: true });
      if (isFirst) await ask('session-start', id, { source: created.has(id) ? 'startup' : 'resume' });
      const prompt = parts.map(({ text }) => text ?? '').join('\\n');
      const { context } = await ask('user-prompt-submit', id, { prompt });
      const part = { id: parts.at(-1)?.id + 's', sessionID: id, messageID: message.id, type: 'text', synthetic: true };
      if (context && parts.length > 0) parts.push({ ...part, text: context });
    },
    async event({ event: { type, properties } }) {
      if (type === 'session.created') created.add(properties.info.id);
      if (type === 'session.idle') endTurn(properties.sessionID);
      if (type === 'permission.asked' && isHeadless && checks.size > 0) await answerPermission(properties);
      // An agent that the user stopped has claimed nothing, and must not be started again.
      const isAborted = type === 'session.error' && properties.error?.name === 'MessageAbortedError';
      if (isAborted && turns.has(properties.sessionID)) turns.set(properties.sessionID, {});
    },
    // Without this, \`opencode run\` would end at the first stop.
    async dispose() {
      while (isHeadless && checks.size > 0) await Promise.allSettled(checks);
    },
  };
};

`;
}
