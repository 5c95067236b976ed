import { listHeaderValues, parseHeaderLines } from '../secrets/header-lines.js';
import { readKey } from './api-key.js';
import type { Endpoint } from './connection.js';
import { type HttpFailure, isTransientStatus } from './http-failure.js';
import { type Environment, ModelError, type ModelSettings, nameModelKey } from './model.js';

const DEFAULT_ADDRESS = 'https://api.anthropic.com';
const RETIRED_MODELS = new Map([['claude-sonnet-4-20250514', '2026-06-15']]);
const TOO_LONG = /prompt is too long|prompt_too_long|context (?:limit|window)/i;
const OUT_OF_FUNDS = /spend(?:ing)?[ _]limit|usage limits?|credit balance|billing_error/i;
const NO_SUCH_EFFORT = /effort|output_config/i;
const HEADERS_VARIABLE = 'ANTHROPIC_CUSTOM_HEADERS';
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const HEADER_VALUE = /^[\t -~\u0080-\u00ff]*$/;
/** A shorter value, such as `1`, would be found in ordinary words. */
const SHORTEST_HIDDEN_VALUE = 6;

export function anthropicEndpoint(settings: ModelSettings, env: Environment): Endpoint {
  const baseURL = settings.host || env.ANTHROPIC_BASE_URL?.trim() || DEFAULT_ADDRESS;
  const addressSource = settings.host ? `${settings.configKey}.host` : 'ANTHROPIC_BASE_URL';
  const hasOnlyToken = !env.ANTHROPIC_API_KEY?.trim() && Boolean(env.ANTHROPIC_AUTH_TOKEN?.trim());
  const keyName = settings.api_key_env ?? (hasOnlyToken ? 'ANTHROPIC_AUTH_TOKEN' : 'ANTHROPIC_API_KEY');
  const custom = readCustomHeaders(env);
  const needsNoKey =
    !settings.api_key_env && !env[keyName]?.trim() && Boolean(custom['x-api-key'] || custom.authorization);
  const key = needsNoKey ? undefined : readKey(env, keyName, settings);
  const values = listHeaderValues(env[HEADERS_VARIABLE]).filter(({ length }) => length >= SHORTEST_HIDDEN_VALUE);
  // Left to fetch, an address with a password would be reported with the password quoted.
  if (!/^https?:\/\/[^@]+$/.test(baseURL) || !URL.canParse(baseURL)) {
    throw new ModelError('unavailable', `${addressSource} is not an address. Write it like ${DEFAULT_ADDRESS}.`);
  }
  const label = `The Anthropic API at ${new URL(baseURL).origin}`;
  return {
    baseURL,
    label,
    advice: `Check the network and ${addressSource}.`,
    headers: {
      'anthropic-version': '2023-06-01',
      ...(key && (keyName === 'ANTHROPIC_AUTH_TOKEN' ? { authorization: `Bearer ${key}` } : { 'x-api-key': key })),
      ...custom,
    },
    hideSecrets: (text) =>
      values.reduce(
        (rest, value) => rest.replaceAll(value, HEADERS_VARIABLE),
        key ? text.replaceAll(key, keyName) : text,
      ),
    explain: (failure) =>
      explain(failure, `${label} answered "${failure.message}".`, key ? keyName : HEADERS_VARIABLE, settings),
  };
}

function readCustomHeaders(env: Environment): Record<string, string> {
  const headers = parseHeaderLines(env[HEADERS_VARIABLE]);
  if (headers.every(([name, value]) => HEADER_NAME.test(name) && HEADER_VALUE.test(value)))
    return Object.fromEntries(headers);
  // Left to fetch, this would be reported with the value quoted.
  throw new ModelError(
    'unavailable',
    `${HEADERS_VARIABLE} holds a line that is no header. Write each as "Name: value".`,
  );
}

function explain(failure: HttpFailure, said: string, keyName: string, settings: ModelSettings): ModelError {
  const { status, body, retryAfterMs } = failure;
  const { model, configKey } = settings;
  if (status === 413 || (status === 400 && TOO_LONG.test(body))) {
    return new ModelError('too_long', `${said} Lower ${configKey}.context_tokens.`);
  }
  // A rate limit says when to come back. A spend limit does not, and will not clear.
  if (status === 402 || (status < 500 && retryAfterMs === undefined && OUT_OF_FUNDS.test(body))) {
    return new ModelError('unavailable', `${said} Raise the account's spend limit or add credit.`);
  }
  if (status === 401 || status === 403) return new ModelError('unavailable', `${said} Check ${keyName}.`);
  if (status === 404) {
    const retired = RETIRED_MODELS.get(model);
    const fate = retired ? `was retired on ${retired}` : 'does not exist or has been retired';
    const advice = `Set ${nameModelKey(settings)} to a current one, such as claude-sonnet-5-5.`;
    return new ModelError('unavailable', `The model ${model} ${fate}. ${advice}`);
  }
  if (status === 400 && settings.effort && NO_SUCH_EFFORT.test(body)) {
    return new ModelError('unavailable', `${said} Change or remove ${configKey}.effort.`);
  }
  return isTransientStatus(status)
    ? new ModelError('transient', said, failure)
    : new ModelError('unavailable', `${said} Check the settings of ${configKey}.`);
}
