// Sentinel's entry among a client's MCP servers. One of the same name that starts in another way is the user's.
import { isDeepStrictEqual } from 'node:util';
import { isSettings } from '../../../platform/config/settings.js';
import type { ServerList } from '../clients/client.js';
import type { Fields } from '../hooks/hook-input.js';
import { dropIfBare, readTable, seedSettings } from './json-settings.js';
import { addValue, nodeAt, removeValue, replaceValue } from './json-splice.js';
import { isOwnServer } from './program.js';
import { appendTomlTable, readTomlTable, removeTomlTable } from './toml-splice.js';

const NAME = 'sentinel';

interface Format {
  read(list: ServerList, text: string, key: string): Fields;
  add(list: ServerList, text: string | undefined, entry: Fields): string;
  change(list: ServerList, text: string, entry: Fields, changes: Fields): string;
  remove(list: ServerList, text: string): string | undefined;
}

const FORMATS: Record<ServerList['format'], Format> = {
  json: {
    read: readTable,
    add: (list, text, entry) => addValue(seedSettings(list, text), [list.key, NAME], entry),
    change: ({ key }, text, _entry, changes) =>
      Object.entries(changes).reduce((json, [name, value]) => {
        const node = nodeAt(json, [key, NAME, name]);
        return node ? replaceValue(json, node, value) : addValue(json, [key, NAME, name], value);
      }, text),
    remove: (list, text) => dropIfBare(list, removeValue(text, [list.key, NAME])),
  },
  toml: {
    read: readTomlTable,
    add: (list, text, entry) => appendTomlTable(list, text, NAME, entry),
    change: (list, text, entry, changes) =>
      appendTomlTable(list, removeTomlTable(list, text, NAME), NAME, { ...entry, ...changes }),
    remove: (list, text) => removeTomlTable(list, text, NAME),
  },
};

/** Adds the server, or points the one that is there at `words`. */
export function withServer(list: ServerList, text: string | undefined, words: string[]): string {
  const [format, entry, start] = [FORMATS[list.format], findEntry(list, text), list.describe(words)];
  if (text === undefined || entry === undefined) return format.add(list, text, { ...start, ...list.defaults });
  if (!isOurs(entry) || isDeepStrictEqual(listWords(entry), words)) return text;
  return format.change(list, text, entry, start);
}

/** Undefined when the file held nothing else. */
export function withoutServer(list: ServerList, text: string): string | undefined {
  return isOurs(findEntry(list, text)) ? FORMATS[list.format].remove(list, text) : text;
}

/** Whether the list holds a server that sentinel did not put there. */
export function hasOtherServers(list: ServerList, text: string | undefined): boolean {
  const servers = text?.trim() ? FORMATS[list.format].read(list, text, list.key) : {};
  return Object.entries(servers).some(([name, entry]) => name !== NAME || !isOurs(entry));
}

function findEntry(list: ServerList, text: string | undefined): unknown {
  return text?.trim() ? FORMATS[list.format].read(list, text, list.key)[NAME] : undefined;
}

function isOurs(entry: unknown): entry is Fields {
  return isSettings(entry) && isOwnServer(listWords(entry));
}

function listWords({ command, args = [] }: Fields): unknown[] {
  return [command, args].flat();
}
