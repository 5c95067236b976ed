import { text } from 'node:stream/consumers';
import { HOOK_EVENTS, type HookName } from '../../core/claude/events.js';
import { isSettings, type Settings } from '../../core/config/settings.js';
import { messageOf } from '../../core/errors.js';
import { gatherContext } from '../context/gather.js';
import { notify } from '../output.js';

/** Takes the hook's input. Returns its answer, or nothing. */
type Handler = (input: Settings, event: string) => Promise<object | undefined>;

const HANDLERS: Record<HookName, Handler> = {
  'user-prompt-submit': addContext,
  'session-start': addContext,
  'subagent-start': addContext,
};

/** Always exits 0: a fault of sentinel's must not get in the agent's way. */
export async function run({ event }: { event: string }): Promise<number> {
  try {
    if (!isHookName(event)) throw new Error(`the events are ${Object.keys(HANDLERS).join(', ')}.`);
    const input = await readInput();
    if (typeof input.cwd === 'string') process.chdir(input.cwd);
    const answer = await HANDLERS[event](input, HOOK_EVENTS[event]);
    if (answer) console.log(JSON.stringify(answer));
  } catch (error) {
    notify(`sentinel hook ${event}: ${messageOf(error)}`);
  }
  return 0;
}

/** Plain stdout would not reach a subagent. */
async function addContext({ prompt }: Settings, hookEventName: string): Promise<object | undefined> {
  const { context } = await gatherContext({ prompt: typeof prompt === 'string' ? prompt : undefined });
  return context ? { hookSpecificOutput: { hookEventName, additionalContext: context } } : undefined;
}

function isHookName(event: string): event is HookName {
  return Object.hasOwn(HANDLERS, event);
}

async function readInput(): Promise<Settings> {
  const source = process.stdin.isTTY ? '' : await text(process.stdin);
  const input: unknown = JSON.parse(source.trim() || '{}');
  return isSettings(input) ? input : {};
}
