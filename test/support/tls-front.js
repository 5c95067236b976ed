// Stands before a dev server as a hosted cluster's front does: it ends TLS, and refuses a call without the API key.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect, createSecureServer } from 'node:http2';
import path from 'node:path';
import { tempFolder } from './folders.js';

const UNAUTHENTICATED = { ':status': 200, 'content-type': 'application/grpc', 'grpc-status': 16 };

/** Resolves to `{ env, close }`, where `env` holds Temporal's standard settings for it. */
export async function startTlsFront(address, apiKey) {
  const cwd = tempFolder();
  const subject = '-subj /CN=localhost -addext subjectAltName=DNS:localhost -addext basicConstraints=critical,CA:false';
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -keyout key -out cert ${subject}`;
  execFileSync('openssl', request.split(' '), { cwd, stdio: 'ignore' });
  const [key, cert] = ['key', 'cert'].map((name) => readFileSync(path.join(cwd, name)));
  const backend = connect(`http://${address}`).on('error', () => {});
  const sessions = [backend];
  const server = createSecureServer({ key, cert }).on('session', (session) => sessions.push(session));
  server.on('stream', (stream, headers) => {
    stream.on('error', () => {});
    if (backend.closed || backend.destroyed) return stream.destroy();
    if (headers.authorization !== `Bearer ${apiKey}`) return stream.respond(UNAUTHENTICATED, { endStream: true });
    relay(stream, backend.request({ ...headers, ':scheme': 'http' }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    env: {
      TEMPORAL_ADDRESS: `127.0.0.1:${server.address().port}`,
      TEMPORAL_API_KEY: apiKey,
      TEMPORAL_TLS_SERVER_CA_CERT_PATH: path.join(cwd, 'cert'),
      TEMPORAL_TLS_SERVER_NAME: 'localhost',
    },
    close() {
      server.close();
      for (const session of sessions) session.destroy();
    },
  };
}

function relay(stream, onward) {
  let trailers = {};
  onward.on('error', () => stream.destroy()).on('trailers', (received) => (trailers = received));
  onward.on('response', (headers) => {
    if (stream.destroyed) return;
    if ('grpc-status' in headers) return stream.respond(headers, { endStream: true });
    stream.respond(headers, { waitForTrailers: true });
    onward.pipe(stream);
  });
  stream.on('wantTrailers', () => stream.sendTrailers(trailers)).on('close', () => onward.destroy());
  stream.pipe(onward);
}
