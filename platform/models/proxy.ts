// Which proxy a call goes through, by the caller's variables.
import { BlockList, isIP } from 'node:net';
import { type Environment, ModelError } from './model.js';

const HTTP_VARIABLES = ['http_proxy', 'HTTP_PROXY'];
const HTTPS_VARIABLES = ['https_proxy', 'HTTPS_PROXY', ...HTTP_VARIABLES];
/** A proxy would take these for its own host. */
const OWN_RANGES = ['127.0.0.0/8', '::1', '0.0.0.0', '::'];

export interface ProxyChoice {
  variable: string;
  address: string;
  /** The hosts that are called directly all the same. undici matches their names. */
  exceptions: string;
}

export function chooseProxy({ protocol, hostname }: URL, env: Environment): ProxyChoice | undefined {
  const variable = (protocol === 'https:' ? HTTPS_VARIABLES : HTTP_VARIABLES).find((name) => env[name]?.trim());
  const exceptions = env.no_proxy?.trim() || env.NO_PROXY?.trim() || '';
  const entries = exceptions.split(/[,\s]+/);
  const isDirect =
    /(?:^|\.)localhost$/.test(hostname) || entries.includes('*') || isInRanges(hostname, [...OWN_RANGES, ...entries]);
  if (!variable || isDirect) return undefined;
  const given = env[variable]?.trim() ?? '';
  const url = URL.parse(given.includes('://') ? given : `http://${given}`);
  if (url && /^(?:https?|socks5?):$/.test(url.protocol)) return { variable, address: url.href, exceptions };
  // The value may hold a password, so it is not quoted.
  throw new ModelError('unavailable', `${variable} is not an address. Write it like http://proxy.example:3128.`);
}

/** undici knows no ranges, and a model on the local network is often exempted as `192.168.0.0/16`. */
function isInRanges(hostname: string, ranges: string[]): boolean {
  const nameFamily = (address: string) => (isIP(address) === 6 ? 'ipv6' : 'ipv4');
  const list = new BlockList();
  for (const range of ranges) {
    const [, address = '', bits] = /^([^/]+)(?:\/(\d+))?$/.exec(range) ?? [];
    const most = isIP(address) === 6 ? 128 : 32;
    if (isIP(address)) list.addSubnet(address, Math.min(Number(bits ?? most), most), nameFamily(address));
  }
  const address = hostname.replace(/^\[|\]$/g, '');
  return isIP(address) > 0 && list.check(address, nameFamily(address));
}
