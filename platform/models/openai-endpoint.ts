import { readKey } from './api-key.js';
import type { Endpoint } from './connection.js';
import { contextAdvice } from './context-window.js';
import { type HttpFailure, isTransientStatus } from './http-failure.js';
import { type Environment, ModelError, type ModelSettings, nameModelKey } from './model.js';

const OPENAI_ORIGIN = 'https://api.openai.com';
/** As OpenAI, vLLM, llama.cpp and LM Studio say it. */
export const TOO_LONG = /context[ _](?:length|size|window)|maximum model length|(?:prompt|input) (?:is )?too long/i;
const OUT_OF_FUNDS = /insufficient_quota|billing/i;

export interface OpenAiEndpoint extends Endpoint {
  isOpenAi: boolean;
}

export function openAiEndpoint(settings: ModelSettings, env: Environment): OpenAiEndpoint {
  const source = settings.host || !env.OPENAI_BASE_URL?.trim() ? `${settings.configKey}.host` : 'OPENAI_BASE_URL';
  const url = parseAddress(settings.host || env.OPENAI_BASE_URL?.trim() || OPENAI_ORIGIN, source);
  const isOpenAi = url.origin === OPENAI_ORIGIN;
  // OpenAI's key is never offered to a server that only speaks its protocol.
  const keyName = settings.api_key_env ?? (isOpenAi ? 'OPENAI_API_KEY' : undefined);
  const key = keyName && readKey(env, keyName, settings);
  const label = `The ${isOpenAi ? 'OpenAI API' : 'server'} at ${url.origin}`;
  return {
    baseURL: url.origin + (url.pathname.replace(/(?:\/chat\/completions)?\/*$/, '') || '/v1'),
    isOpenAi,
    label,
    advice: isOpenAi ? 'Check the network.' : `Start it, or check ${source}.`,
    headers: key ? { authorization: `Bearer ${key}` } : {},
    hideSecrets: (text) => (key ? text.replaceAll(key, keyName) : text),
    explain: (failure) => explain(failure, `${label} answered "${failure.message}".`, keyName, settings),
  };
}

function parseAddress(given: string, source: string): URL {
  const url = URL.parse(given.includes('://') ? given : `http://${given}`);
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url;
  throw new ModelError('unavailable', `${source} is not an address. Write it like http://127.0.0.1:8080/v1.`);
}

function explain(failure: HttpFailure, said: string, keyName: string | undefined, settings: ModelSettings): ModelError {
  const { status, body, retryAfterMs } = failure;
  const { configKey } = settings;
  if (status === 413 || TOO_LONG.test(body)) return new ModelError('too_long', `${said} ${contextAdvice(settings)}`);
  if (status === 402 || (status === 429 && retryAfterMs === undefined && OUT_OF_FUNDS.test(body))) {
    return new ModelError('unavailable', `${said} Raise the account's spend limit or add credit.`);
  }
  if (status === 401 || status === 403) {
    const advice = keyName ? `Check ${keyName}.` : `Name the variable that holds its key in ${configKey}.api_key_env.`;
    return new ModelError('unavailable', `${said} ${advice}`);
  }
  return isTransientStatus(status)
    ? new ModelError('transient', said, failure)
    : new ModelError('unavailable', `${said} Check ${configKey}.host and ${nameModelKey(settings)}.`);
}
