import { unescape } from 'node:querystring';
import type { Ollama } from 'ollama';
import { oneLine, shellQuote } from '../text/plain-text.js';
import { readKey } from './api-key.js';
import { type Endpoint, isJson, withConnection } from './connection.js';
import { contextAdvice } from './context-window.js';
import { type HttpFailure, isTransientStatus } from './http-failure.js';
import { type Environment, ModelError, type ModelSettings, nameModelKey } from './model.js';
import { ollamaAddress } from './ollama-address.js';
import type { ModelRequest } from './provider.js';

const TOO_LONG = /context (?:length|size|window)|(?:prompt|input) (?:is )?too long/i;
const CANNOT_LOAD = /unable to load model|does not support (?:chat|generate)/i;
/** As Ollama, its backends and the kernel say it. */
const OUT_OF_MEMORY =
  /out.?of.?(?:device.)?memory|(?:more system|not enough|insufficient) memory|alloc(?:ation)? failed|failed to allocate|signal: killed/i;
const CANNOT_THINK = /does not support thinking|think value|\.think\b/i;

export interface OllamaCaller extends Omit<ModelRequest, 'prompt'> {
  /** An installed model to name if the wanted one is missing. */
  substitute?: string;
}

export async function withClient<T>(
  { settings, env, signal, substitute }: OllamaCaller,
  work: (client: Ollama, endpoint: Endpoint) => Promise<T>,
): Promise<T> {
  const endpoint = ollamaEndpoint(settings, env, substitute);
  const { Ollama } = await import('ollama');
  return withConnection({ endpoint, settings, env, signal }, (send) => {
    const fetch: typeof send = async (...request) => asOneLine(await send(...request));
    return work(new Ollama({ host: endpoint.baseURL, fetch }), endpoint);
  });
}

export function ollamaEndpoint(settings: ModelSettings, env: Environment, substitute?: string): Endpoint {
  const url = ollamaAddress(settings, env);
  const label = `Ollama at ${url.origin}`;
  const key = settings.api_key_env && readKey(env, settings.api_key_env, settings);
  const credentials = key ? `Bearer ${key}` : authorization(url, env);
  return {
    baseURL: url.origin + url.pathname,
    label,
    advice: `Start it with \`ollama serve\`, or set OLLAMA_HOST or ${settings.configKey}.host.`,
    headers: credentials ? { authorization: credentials } : {},
    explain: (failure) => explain(failure, label, settings, substitute),
  };
}

/** An error that arrives inside a 200 stream has only its wording to go by. One that is not known is returned as it is. */
export function explainStreamError(endpoint: Endpoint, error: unknown): unknown {
  const body = error instanceof Error ? error.message : '';
  const isKnown = [TOO_LONG, CANNOT_LOAD, OUT_OF_MEMORY].some((pattern) => pattern.test(body));
  return isKnown ? endpoint.explain({ status: 500, message: oneLine(body, 300), body }) : error;
}

function explain(failure: HttpFailure, label: string, settings: ModelSettings, substitute?: string): ModelError {
  const { status, body } = failure;
  const { model, configKey } = settings;
  const modelKey = nameModelKey(settings);
  const said = `${label} answered "${failure.message}".`;
  if (OUT_OF_MEMORY.test(body)) {
    const advice = `Set ${modelKey} to a smaller model, or lower ${configKey}.context_tokens.`;
    return new ModelError('unavailable', `${said} ${model} does not fit in memory. ${advice}`);
  }
  if (TOO_LONG.test(body)) return new ModelError('too_long', `${said} ${contextAdvice(settings)}`);
  if (CANNOT_THINK.test(body)) return new ModelError('unavailable', `${said} Change or remove ${configKey}.think.`);
  if (status === 404) {
    const otherwise = substitute ? `set ${modelKey} to ${substitute}, which is installed` : `change ${modelKey}`;
    const advice = `Run \`ollama pull ${shellQuote(model)}\`, or ${otherwise}.`;
    return new ModelError('unavailable', `${label} does not have the model ${model}. ${advice}`);
  }
  return isTransientStatus(status) && !CANNOT_LOAD.test(body)
    ? new ModelError('transient', said, failure)
    : new ModelError('unavailable', `${said} Check ${configKey}.host and ${modelKey}.`);
}

/** A simple server answers a streaming request with one JSON body, perhaps indented and without `done`. */
async function asOneLine(response: Response): Promise<Response> {
  if (!isJson(response)) return response;
  const body = await response.text();
  try {
    return new Response(JSON.stringify({ done: true, ...JSON.parse(body) }));
  } catch {
    return new Response(body);
  }
}

function authorization({ username, password, origin }: URL, env: Environment): string | undefined {
  if (username) return `Basic ${Buffer.from(unescape(`${username}:${password}`)).toString('base64')}`;
  return origin === 'https://ollama.com' && env.OLLAMA_API_KEY ? `Bearer ${env.OLLAMA_API_KEY}` : undefined;
}
