// The secrets among the variables of a process or of an env file.
import { unescape } from 'node:querystring';
import type { Environment } from '../models/model.js';
import { detectSecrets } from './detect-secrets.js';
import { listHeaderValues } from './header-lines.js';
import { isPathOrAddress, looksGenerated } from './values.js';

export type Variable = [name: string, value: string];

const SECRET_VARIABLE = /SECRET|PASSW(?:OR)?D|PASSPHRASE|CREDENTIAL|APIKEY|TOKEN(?:_|$)|_(?:KEY|PASS|PWD|PAT|AUTH)$/i;
const POINTER_VARIABLE = /_(?:FILE|PATH|DIR|URL|URI|NAME|TYPE|HELPER|PROVIDER|BACKEND|STORE)$/i;
const PUBLIC_VARIABLE = /(?:^|_)PUBLI(?:C|SHABLE)_|_ID$/i;
const ADDRESS = /^[\w+:]+:\/\//;
const MIN_LENGTH = 8;
const ENV_LINE =
  /^[ \t]*(?:export +)?(?<name>[\w.-]+)[ \t]*(?:=|: )[ \t]*(?:"(?<escaped>(?:\\[^]|[^"\\]){0,10000})"|(?<quote>['`])(?<quoted>[^]{0,10000}?)\k<quote>|(?<bare>.*))/gm;

/** Every assignment, in order. Loaders disagree on escapes and comments, so a value is given as each would read it. */
export function parseEnvFile(text: string): Variable[] {
  return [...text.matchAll(ENV_LINE)].flatMap(({ groups: { name = '', escaped, quoted, bare } = {} }) => {
    const unescaped = escaped?.replace(/\\[nr]/g, '\n').replace(/\\(["\\$])/g, '$1');
    const uncommented = [/(?:^|\s)#.*/, /#.*/].map((comment) => bare?.replace(comment, '').trim());
    return [...new Set([escaped, unescaped, quoted, ...uncommented])].flatMap((value): Variable[] =>
      value ? [[name, value]] : [],
    );
  });
}

/** `keyVariables` hold secrets, whatever their names look like. */
export function findEnvironmentSecrets(env: Environment, keyVariables: string[] = []): string[] {
  return Object.entries(env).flatMap(([name, value = '']) => {
    // A process also has commit ids and temporary folders, which look generated and are no secrets.
    const tokens = /^https?:/.test(value)
      ? findGeneratedWords(value).filter((word) => !/^[\da-f]{40}$/.test(word))
      : [];
    const headers = name.endsWith('_CUSTOM_HEADERS') ? listHeaderValues(value).filter(isWorthMasking) : [];
    return [...findValueSecrets(value, keyVariables.includes(name) || isSecretName(name)), ...tokens, ...headers];
  });
}

/** An env file is where secrets are kept, so there a generated value is one under any name. */
export function findEnvFileSecrets(text: string): string[] {
  return parseEnvFile(text).flatMap(([name, value]) => [
    ...findValueSecrets(value, isSecretName(name)),
    ...(PUBLIC_VARIABLE.test(name) ? [] : findGeneratedWords(value)),
  ]);
}

function isSecretName(name: string): boolean {
  return SECRET_VARIABLE.test(name) && !POINTER_VARIABLE.test(name);
}

function findValueSecrets(value: string, isSecret: boolean): string[] {
  const inner = detectSecrets(value).flatMap((secret) => [secret.value, decodePercents(secret.value)]);
  const lines = [...(isSecret ? [value] : []), ...inner].flatMap((each) => each.split(/[\r\n]+/));
  return lines.map((line) => line.trim()).filter(isWorthMasking);
}

function findGeneratedWords(value: string): string[] {
  if (!ADDRESS.test(value))
    return isPathOrAddress(value) ? [] : (value.match(/[\w+/-]+=*/g) ?? []).filter(looksGenerated);
  const withoutHost = value.replace(/(?<=:\/\/(?:[^/]*@)?)[^/?@]*(?=[/?]|$)/, '');
  return (withoutHost.match(/[\w%+-]+/g) ?? []).filter(looksGenerated).map(decodePercents);
}

function decodePercents(value: string): string {
  return unescape(value);
}

/** A variable's value is masked everywhere, so a plain word such as `postgres` would mangle ordinary text. */
function isWorthMasking(value: string): boolean {
  const isOrdinary = /^(?:[A-Z]?[a-z]{1,11}|\d{1,11}|\$\{?[A-Z_]+\}?|-----.*)$/.test(value) || isPathOrAddress(value);
  return value.length >= MIN_LENGTH && !isOrdinary;
}
