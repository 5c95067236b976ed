import type { JSONPath, Node } from 'jsonc-parser';
import type { Client, HookList } from '../clients/client.js';
import { DEFAULT_CLIENT } from '../clients/index.js';
import { GATE_TIMEOUT_SECONDS } from '../clients/usual.js';
import { deadlineFor, type HookName, isGateHook } from '../hooks/events.js';
import { dropIfBare, readTable, refuseFile, seedSettings } from './json-settings.js';
import { appendItem, nodeAt, removeValue, replaceValue } from './json-splice.js';
import { isOwnProgram } from './program.js';

const TIMEOUT_SECONDS = 60;
const OUR_FLAGS = /(?: --(?:agent|deadline)[ =]\w+)*$/;
const SEVERAL_COMMANDS = /&&|\|\||; /;

interface OurHook {
  command: Node;
  timeoutSeconds: number;
  /** The hook, or its whole group when it is alone there. */
  path: JSONPath;
}

/** Adds a hook for each event, or points the one that is there at `program`. Its timeout stays, and sets the deadline. */
export function withHooks(client: Client, list: HookList, settings: string | undefined, program: string): string {
  const { isGrouped, commandKey, timeout, suffix = '' } = list;
  let json = checked(client, list, seedSettings(list, settings));
  for (const [name, event] of listEvents(client)) {
    const isGate = isGateHook(name);
    const ours = findOurs(list, json, name, event);
    const seconds = ours?.timeoutSeconds ?? (isGate ? GATE_TIMEOUT_SECONDS : TIMEOUT_SECONDS);
    const agent = client === DEFAULT_CLIENT ? '' : ` --agent ${client.name}`;
    const command = `${program} hook ${name}${agent}${isGate ? ` --deadline ${deadlineFor(seconds)}` : ''}${suffix}`;
    const hook = {
      type: 'command',
      [commandKey]: command,
      [timeout.key]: seconds * timeout.unitsPerSecond,
      ...(isGate && list.gateKeys),
    };
    const item = isGrouped ? { matcher: list.matchers?.[name], hooks: [hook] } : hook;
    if (!ours) json = appendItem(json, ['hooks', event], item);
    else if (ours.command.value !== command) json = replaceValue(json, ours.command, command);
  }
  return json;
}

/** Undefined when the settings held nothing else. */
export function withoutHooks(client: Client, list: HookList, settings: string): string | undefined {
  if (!settings.trim()) return settings;
  let json: string | undefined = checked(client, list, settings);
  for (const [name, event] of listEvents(client)) {
    for (let ours = findOurs(list, json, name, event); ours; ours = findOurs(list, json, name, event)) {
      json = removeValue(json, ours.path);
      if (json === undefined) return undefined;
    }
  }
  return json === settings ? json : dropIfBare(list, json);
}

/** The events for which these settings call sentinel. */
export function listHooked(client: Client, list: HookList, json: string): HookName[] {
  return listEvents(client).flatMap(([name, event]) => (findOurs(list, json, name, event) ? name : []));
}

export function isSwitchedOff({ offSwitch }: HookList, json: string): boolean {
  return offSwitch !== undefined && nodeAt(json, offSwitch.path)?.value === offSwitch.value;
}

function listEvents({ events }: Client): [HookName, string][] {
  return Object.entries(events) as [HookName, string][];
}

function findOurs(list: HookList, json: string, name: HookName, event: string): OurHook | undefined {
  const { isGrouped, commandKey, timeout, suffix = '' } = list;
  const listChildren = (path: JSONPath) => (nodeAt(json, path)?.children ?? []).map((_, index) => [...path, index]);
  for (const item of listChildren(['hooks', event])) {
    const hooks = isGrouped ? listChildren([...item, 'hooks']) : [item];
    for (const hook of hooks) {
      const command = nodeAt(json, [...hook, commandKey]);
      if (!command || !isOurCall(String(command.value).replace(suffix, '').replace(OUR_FLAGS, ''), name)) continue;
      const seconds = Number(nodeAt(json, [...hook, timeout.key])?.value) / timeout.unitsPerSecond;
      return { command, timeoutSeconds: seconds || timeout.defaultSeconds, path: hooks.length > 1 ? hook : item };
    }
  }
  return undefined;
}

function isOurCall(command: string, name: string): boolean {
  const call = ` hook ${name}`;
  return command.endsWith(call) && isOwnProgram(command.slice(0, -call.length)) && !SEVERAL_COMMANDS.test(command);
}

function checked(client: Client, list: HookList, json: string): string {
  const hooks = readTable(list, json, 'hooks');
  const odd = Object.values(client.events).find((event) => event in hooks && !Array.isArray(hooks[event]));
  if (odd) throw refuseFile(list, `"hooks.${odd}" is not a list`);
  return json;
}
