import {
  type Answer,
  type Client,
  CLIENTS,
  deadlineFor,
  DEFAULT_CLIENT,
  describeUnverified,
  findClient,
  HOOK_NAMES,
  type HookInput,
  type HookName,
  isGateHook,
  isHookName,
  noteSighting,
  parseFields,
  relayThroughAgent,
} from '../../features/agents/index.js';
import { readErrorMessage } from '../../platform/errors.js';
import { type HookCall, openCall } from '../hooks/call.js';
import { withDeadline } from '../hooks/deadline.js';
import { notify } from '../output.js';

type Handler = (call: HookCall) => Promise<Answer>;

/** Who is calling, as far as is known yet. Even a failure is answered in that client's form. */
interface Caller {
  client: Client;
  input?: HookInput;
}

const starts = () => import('../hooks/start.js');
const news = () => import('../hooks/news.js');
const stops = () => import('../hooks/stop.js');

/** Loaded on demand, since hooks run on every turn of an agent. */
const HANDLERS: Record<HookName, () => Promise<Handler>> = {
  'session-start': async () => (await starts()).onStart,
  'subagent-start': async () => (await starts()).onStart,
  'user-prompt-submit': async () => (await news()).onPrompt,
  'post-tool-use': async () => (await news()).onSubagentReturn,
  stop: async () => (await stops()).onStop,
  'subagent-stop': async () => (await stops()).gateAgent,
  'task-completed': async () => (await stops()).gateAgent,
};

/** A fault of sentinel's never gets in the agent's way. Where it leaves work unverified, the user is told. */
export async function run(options: { event: string; args?: string[]; agent?: string; deadline?: number }) {
  const { event, args = [], agent, deadline = deadlineFor() } = options;
  if (event === 'pre-push') return (await import('../review/pre-push.js')).reviewPush(args[0] ?? 'origin');
  if (!isHookName(event)) {
    notify(`sentinel hook ${event}: the events are ${HOOK_NAMES.join(', ')} and pre-push.`);
    return 0;
  }
  const caller: Caller = { client: agent === undefined ? DEFAULT_CLIENT : findClient(agent) };
  const writeError = process.stderr.write.bind(process.stderr);
  // Here stderr is the reason that the agent reads, and a run's progress has no place in it.
  if (event === 'task-completed') process.stderr.write = () => true;
  const answer = await withDeadline(deadline, (signal) => answerHook(event, caller, signal)).catch((error: unknown) =>
    answerFailure(event, caller, readErrorMessage(error)),
  );
  const { lines, refusal } = caller.client.write(answer, event);
  const exitCode = refusal ? 2 : 0;
  if (refusal) writeError(`${refusal}\n`);
  const stdout = lines.map((line) => `${JSON.stringify(line)}\n`).join('');
  // Work that outlived the deadline must not keep the answer waiting.
  process.stdout.write(stdout, () => setTimeout(() => process.exit(exitCode), 100).unref());
  return exitCode;
}

async function answerHook(name: HookName, caller: Caller, signal: AbortSignal): Promise<Answer> {
  const fields = parseFields(await readInput());
  const named = caller.client;
  const client = CLIENTS.find((each) => each.isCaller?.(fields, process.env)) ?? named;
  const input = client.read(fields, name, process.env);
  Object.assign(caller, { client, input });
  if (input.isIgnored || !client.events[name]) return {};

  const [call, handler] = await Promise.all([openCall(client, input, signal), HANDLERS[name]()]);
  if (!call) return {};
  if (client !== named) {
    return (await (await import('../hooks/borrowed.js')).isLeftToOwnHook(call, name)) ? {} : handler(call);
  }
  if (client.isCaller) await call.store.update((state) => (state.hasOwnHooks = true));
  // That is only for `doctor`, and must not cost the verdict.
  const noted = name === 'stop' ? noteSighting(call.repository, client).catch(() => {}) : undefined;
  return (await Promise.all([handler(call), noted]))[0];
}

async function readInput(): Promise<string> {
  let text = '';
  if (!process.stdin.isTTY) for await (const chunk of process.stdin.setEncoding('utf8')) text += chunk;
  return text;
}

function answerFailure(name: HookName, { client, input }: Caller, cause: string): Answer {
  notify(`sentinel hook ${name}: ${cause}`);
  if (!isGateHook(name)) return {};
  const answer = { message: describeUnverified({}, cause), isAlarm: true };
  // With no record to count in, only the client's own flag keeps this from repeating.
  return client.hidesMessages && name === 'stop' && input && !input.isSentBack ? relayThroughAgent(answer) : answer;
}
