// Adds and removes one table of a TOML file by its lines, and lets the parser confirm that nothing else changed.
import { isDeepStrictEqual } from 'node:util';
import { parse, stringify, type TomlTable } from 'smol-toml';
import { isSettings } from '../../../platform/config/settings.js';
import { readErrorMessage } from '../../../platform/errors.js';
import type { ServerList } from '../clients/client.js';
import type { Fields } from '../hooks/hook-input.js';
import { refuseFile } from './json-settings.js';

export function readTomlTable(list: ServerList, toml: string, key: string): Fields {
  const { [key]: table = {} } = parseFile(list, toml, 'it is not TOML');
  if (!isSettings(table)) throw refuseFile(list, `"${key}" is not a table`);
  return table;
}

export function appendTomlTable(list: ServerList, toml: string | undefined, name: string, table: Fields): string {
  const newline = toml?.includes('\r\n') ? '\r\n' : '\n';
  const gap = toml ? (toml.endsWith('\n') ? '\n' : '\n\n') : '';
  const text =
    (toml ?? '') + `${gap}${stringify({ [list.key]: { [name]: table } }).trim()}\n`.replaceAll('\n', newline);
  parseFile(list, text, `[${list.key}.${name}] cannot be added to it`);
  return text;
}

/** The table's comments stay. Undefined when nothing is left. */
export function removeTomlTable(list: ServerList, toml: string, name: string): string | undefined {
  const kept: string[] = [];
  let isInside = false;
  for (const line of toml.split(/(?<=\n)/)) {
    const header = /^\s*\[+([^\]]+)\]/.exec(line)?.[1]?.replace(/["'\s]/g, '');
    if (header) isInside = `${header}.`.startsWith(`${list.key}.${name}.`);
    if (header && isInside && kept.at(-1)?.trim() === '') kept.pop();
    if (!isInside || /^\s*(?:#|$)/.test(line)) kept.push(line);
  }
  const text = kept.join('');
  const failure = `[${list.key}.${name}] cannot be taken out of it. Remove it by hand`;
  const [before, after] = [parseFile(list, toml, failure), parseFile(list, text, failure)];
  const { [name]: _removed, ...others } = before[list.key] as TomlTable;
  const flatten = (settings: TomlTable, table: unknown) => ({ ...settings, [list.key]: { ...(table as Fields) } });
  if (!isDeepStrictEqual(flatten(before, others), flatten(after, after[list.key]))) throw refuseFile(list, failure);
  return text.trim() ? text : undefined;
}

function parseFile(list: ServerList, toml: string, failure: string): TomlTable {
  try {
    return parse(toml, { integersAsBigInt: 'asNeeded' });
  } catch (error) {
    // The later lines quote the file, which may hold a key.
    throw refuseFile(list, `${failure} (${readErrorMessage(error).split('\n')[0]})`);
  }
}
