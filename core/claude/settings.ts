import type { JSONPath, Node } from 'jsonc-parser';
import { isSettings } from '../config/settings.js';
import { messageOf, UserError } from '../errors.js';
import { HOOK_EVENTS } from './events.js';
import { appendItem, nodeAt, removeValue, replaceValue } from './json-splice.js';

export const SETTINGS_FILE = '.claude/settings.json';

const TIMEOUT_SECONDS = 20;
/** However sentinel was installed, the call ends in its name or in the path of its CLI. */
const OUR_PROGRAM = /(?:(?:^|[\s/])sentinel|\/starter\/cli\.js)'?$/;
const SEVERAL_COMMANDS = /&&|\|\||; /;

interface OurHook {
  command: Node;
  /** The hook, or its whole group when it is alone there. */
  path: JSONPath;
}

/** Adds a hook for each event, or points the one that is there at `program`. */
export function withHooks(settings: string | undefined, program: string): string {
  let json = settings?.trim() ? checked(settings) : '{}\n';
  for (const [name, event] of Object.entries(HOOK_EVENTS)) {
    const command = `${program} hook ${name}`;
    const ours = findOurs(json, name, event);
    const group = { hooks: [{ type: 'command', command, timeout: TIMEOUT_SECONDS }] };
    if (!ours) json = appendItem(json, ['hooks', event], group);
    else if (ours.command.value !== command) json = replaceValue(json, ours.command, command);
  }
  return json;
}

/** Undefined when the settings held nothing else. */
export function withoutHooks(settings: string): string | undefined {
  if (!settings.trim()) return settings;
  let json: string | undefined = checked(settings);
  for (const [name, event] of Object.entries(HOOK_EVENTS)) {
    for (let ours = findOurs(json, name, event); ours; ours = findOurs(json, name, event)) {
      json = removeValue(json, ours.path);
      if (json === undefined) return undefined;
    }
  }
  return json;
}

function findOurs(json: string, name: string, event: string): OurHook | undefined {
  for (const groupIndex of nodeAt(json, ['hooks', event])?.children?.keys() ?? []) {
    const group = ['hooks', event, groupIndex];
    const hooks = nodeAt(json, [...group, 'hooks'])?.children ?? [];
    for (const index of hooks.keys()) {
      const hook = [...group, 'hooks', index];
      const command = nodeAt(json, [...hook, 'command']);
      if (command && isOurCall(String(command.value), name)) return { command, path: hooks.length > 1 ? hook : group };
    }
  }
  return undefined;
}

function isOurCall(command: string, name: string): boolean {
  const call = ` hook ${name}`;
  return command.endsWith(call) && OUR_PROGRAM.test(command.slice(0, -call.length)) && !SEVERAL_COMMANDS.test(command);
}

function checked(json: string): string {
  const refusal = (why: string) => new UserError(`${SETTINGS_FILE} is left untouched: ${why}.`);
  let settings: unknown;
  try {
    settings = JSON.parse(json);
  } catch (error) {
    throw refusal(`it is not JSON (${messageOf(error)})`);
  }
  if (!isSettings(settings)) throw refusal('it does not hold an object');
  const { hooks = {} } = settings;
  if (!isSettings(hooks)) throw refusal('"hooks" is not an object');
  const odd = Object.values(HOOK_EVENTS).find((event) => event in hooks && !Array.isArray(hooks[event]));
  if (odd) throw refusal(`"hooks.${odd}" is not a list`);
  return json;
}
