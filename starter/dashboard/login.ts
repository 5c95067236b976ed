// Only whoever saw the printed link gets in.
import { randomBytes, timingSafeEqual } from 'node:crypto';
import type { Context, Handler, MiddlewareHandler } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import { TOKEN_HEADER } from '../../features/report/index.js';

export function createSecret(): string {
  return randomBytes(24).toString('base64url');
}

/**
 * The key buys a cookie and a token, and a request needs both. No script can read the cookie, but a browser sends it to
 * every port of the host. The token stays with the page's origin, whose port counts.
 */
export function createLogin(key: string): { logIn: Handler; ownerOnly: MiddlewareHandler } {
  const [cookie, token] = [createSecret(), createSecret()];
  return {
    logIn(context) {
      if (!isSameSecret(context.req.header(TOKEN_HEADER), key)) return refuse(context);
      setCookie(context, nameCookie(context), cookie, { httpOnly: true, sameSite: 'Strict', path: '/api' });
      return context.text(token);
    },
    async ownerOnly(context, next) {
      const hasCookie = isSameSecret(getCookie(context, nameCookie(context)), cookie);
      return hasCookie && isSameSecret(context.req.header(TOKEN_HEADER), token) ? next() : refuse(context);
    },
  };
}

/** By the port as the browser sees it, so that two dashboards do not replace each other's cookie. */
function nameCookie(context: Context): string {
  return `sentinel-${new URL(context.req.url).port}`;
}

function refuse(context: Context): Response {
  return context.json({ error: 'Open the link that `sentinel dashboard` printed.' }, 401);
}

function isSameSecret(offered: string | undefined, secret: string): boolean {
  const [given, expected] = [Buffer.from(offered ?? ''), Buffer.from(secret)];
  return given.length === expected.length && timingSafeEqual(given, expected);
}
