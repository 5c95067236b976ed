import { isDeepStrictEqual } from 'node:util';
import { parse, type ParseError, printParseErrorCode, stripComments } from 'jsonc-parser';
import { isSettings } from '../../../platform/config/settings.js';
import { UserError } from '../../../platform/errors.js';
import type { SettingsFile } from '../clients/client.js';
import type { Fields } from '../hooks/hook-input.js';
import { addValue } from './json-splice.js';

export function refuseFile({ file }: Pick<SettingsFile, 'file'>, why: string): UserError {
  return new UserError(`${file} is left untouched: ${why}.`);
}

/** The object under `key`, if there is one. It refuses a file that the client itself could not read. */
export function readTable(settings: SettingsFile, json: string, key: string): Fields {
  const { [key]: table = {} } = parseSettings(settings, json);
  if (!isSettings(table)) throw refuseFile(settings, `"${key}" is not an object`);
  return table;
}

/** The text to add to: `json` or a new file, with the keys that the client wants. */
export function seedSettings(settings: SettingsFile, json: string | undefined): string {
  const text = json?.trim() ? json : '{}\n';
  const present = parseSettings(settings, text);
  const missing = Object.entries(settings.seed ?? {}).filter(([key]) => !(key in present));
  return missing.reduce((seeded, [key, value]) => addValue(seeded, [key], value), text);
}

/** Undefined for a file that holds nothing but what `seedSettings` gives. */
export function dropIfBare({ seed }: SettingsFile, json: string | undefined): string | undefined {
  return json && stripComments(json) === json && isDeepStrictEqual({ ...parse(json) }, seed) ? undefined : json;
}

function parseSettings(settings: SettingsFile, json: string): Fields {
  const errors: ParseError[] = [];
  const { allowsComments = false } = settings;
  const value: unknown = parse(json, errors, { disallowComments: !allowsComments, allowTrailingComma: allowsComments });
  if (errors[0]) {
    const line = json.slice(0, errors[0].offset).split('\n').length;
    throw refuseFile(settings, `it is not JSON (${printParseErrorCode(errors[0].error)} in line ${line})`);
  }
  if (!isSettings(value)) throw refuseFile(settings, 'it does not hold an object');
  return value;
}
