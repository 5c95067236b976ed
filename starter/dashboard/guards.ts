// Any web page can make a browser call loopback. These keep other sites from reading the project or answering a run.
import type { MiddlewareHandler } from 'hono';
import { secureHeaders } from 'hono/secure-headers';

/** With any port, so that the page can be reached through a tunnel. */
const OWN_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?$/i;

/** A site that points its own name at loopback would otherwise count as the same origin. */
export const ownHostOnly: MiddlewareHandler = async (context, next) => {
  if (OWN_HOST.test(context.req.header('Host') ?? '')) return next();
  return context.json({ error: 'The dashboard answers only to 127.0.0.1 and localhost.' }, 403);
};

export const ownOriginOnly: MiddlewareHandler = async (context, next) => {
  const origin = context.req.header('Origin');
  if (origin === undefined || origin === `http://${context.req.header('Host')}`) return next();
  return context.json({ error: 'The dashboard answers only to its own page.' }, 403);
};

/** The browser itself then refuses inline script, anything from the network, and being framed. */
export const strictHeaders = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    scriptSrc: ["'self'"],
    styleSrc: ["'self'"],
    imgSrc: ["'self'"],
    connectSrc: ["'self'"],
    baseUri: ["'none'"],
    formAction: ["'none'"],
    frameAncestors: ["'none'"],
  },
  xFrameOptions: 'DENY',
  strictTransportSecurity: false,
});
