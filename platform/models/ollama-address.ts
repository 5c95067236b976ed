import { isIPv6 } from 'node:net';
import { ModelError, type Environment, type ModelSettings } from './model.js';

const DEFAULT_PORT = '11434';
const HIGHEST_PORT = 65_535;
/** OLLAMA_HOST also tells the server where to listen. A client reaches "every interface" through loopback. */
const LISTEN_ADDRESSES = new Map([
  ['0.0.0.0', '127.0.0.1'],
  ['[::]', '[::1]'],
]);
const PARTS = /^(?<scheme>.*?:\/\/)?(?<login>[^/]*@)?(?<authority>[^/]*)(?<path>.*)$/s;

/** Reads every spelling that Ollama accepts: `host`, `host:port`, `:port`, a bare IPv6 address or a URL, quoted or not. */
export function ollamaAddress(settings: ModelSettings, env: Environment): URL {
  const given = (settings.host || env.OLLAMA_HOST || '')
    .trim()
    .replace(/^["']+|["']+$/g, '')
    .trim();
  const url = URL.parse(given === 'ollama.com' ? 'https://ollama.com' : completeAddress(given));
  if (!url || !/^https?:$/.test(url.protocol)) {
    const source = settings.host ? `${settings.configKey}.host` : 'OLLAMA_HOST';
    throw new ModelError('unavailable', `${source} is not an address. Write it like http://127.0.0.1:${DEFAULT_PORT}.`);
  }
  url.hostname = LISTEN_ADDRESSES.get(url.hostname) ?? url.hostname;
  // The setting is often copied from another tool's. The variable's path is kept, as Ollama keeps it.
  if (settings.host) url.pathname = url.pathname.replace(/\/(?:api|v1)\/?$/, '');
  return url;
}

/** A port that is missing or out of range is the scheme's own, or Ollama's if no scheme is given. */
function completeAddress(given: string): string {
  const { scheme, login = '', authority = '', path = '' } = PARTS.exec(given)?.groups ?? {};
  const bracketed = isIPv6(authority) ? `[${authority}]` : authority;
  const [, host, port = ''] = /^(\[.*\]|[^:]*)(?::(.*))?$/s.exec(bracketed) ?? [];
  const usualPort = scheme ? '' : DEFAULT_PORT;
  const isPort = /^\d+$/.test(port) && Number(port) <= HIGHEST_PORT;
  return `${scheme ?? 'http://'}${login}${host || '127.0.0.1'}:${isPort ? port : usualPort}${path}`;
}
