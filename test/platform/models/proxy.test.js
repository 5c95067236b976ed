import assert from 'node:assert/strict';
import dns from 'node:dns';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { mock } from 'node:test';
import { afterEach, beforeEach, describe, it } from 'mocha';
import { chooseProxy } from '../../../platform/models/proxy.js';
import { closeStandIns, connect } from '../../support/model-calls.js';

/** It takes every host for loopback, and refuses tunnels. */
async function startProxy() {
  const seen = [];
  const server = createServer((incoming, response) => {
    seen.push(incoming);
    const { port, pathname: path } = new URL(incoming.url);
    const onward = request({ host: '127.0.0.1', port, path, method: incoming.method, headers: incoming.headers });
    incoming
      .pipe(onward)
      .on('response', (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers)));
  });
  server.on('connect', (incoming, socket) => {
    seen.push(incoming);
    socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { seen, server, address: `127.0.0.1:${server.address().port}` };
}

describe('a proxy', () => {
  let proxy;
  beforeEach(async () => {
    proxy = await startProxy();
    // So that a direct call to a made-up name stays on this machine.
    const { lookup } = dns;
    mock.method(dns, 'lookup', (_name, ...rest) => lookup('127.0.0.1', ...rest));
  });
  afterEach(async () => {
    mock.restoreAll();
    proxy.server.close().closeAllConnections();
    await closeStandIns();
  });

  async function call(provider, variables, origin = 'http://models.test') {
    const { complete, server, settings } = await connect(provider, 'done', { env: variables });
    const host = server.url.replace('http://127.0.0.1', origin);
    return (await complete({ settings: { ...settings, host } })).text;
  }

  for (const provider of ['ollama', 'anthropic', 'openai']) {
    it(`carries the calls of ${provider}, with its variable in either case`, async () => {
      for (const name of ['HTTP_PROXY', 'http_proxy']) {
        assert.equal(await call(provider, { [name]: `http://me:dummy@${proxy.address}` }), 'done');
        const { url, method, headers } = proxy.seen.splice(0).at(-1);
        assert.deepEqual(
          [method, new URL(url).hostname, headers['proxy-authorization']],
          ['POST', 'models.test', `Basic ${btoa('me:dummy')}`],
        );
      }
    });

    it(`is asked for a tunnel to ${provider} over HTTPS, and is named when it refuses`, async () => {
      for (const name of ['HTTPS_PROXY', 'https_proxy']) {
        await assert.rejects(call(provider, { [name]: proxy.address }, 'https://models.test'), {
          kind: 'unavailable',
          message: new RegExp(`proxy in ${name}`),
        });
        const { method, url, headers } = proxy.seen.splice(0).at(-1);
        assert.deepEqual([method, url.split(':')[0], headers['x-api-key']], ['CONNECT', 'models.test', undefined]);
      }
    });
  }

  it('is passed by for loopback, for a host in NO_PROXY, and for HTTP when it is set for HTTPS', async () => {
    const HTTP_PROXY = proxy.address;
    await call('ollama', { HTTP_PROXY }, 'http://127.0.0.1');
    await call('ollama', { HTTP_PROXY }, 'http://localhost');
    await call('ollama', { HTTP_PROXY, NO_PROXY: 'other.example, .test' });
    await call('ollama', { HTTP_PROXY, no_proxy: 'models.test' });
    await call('ollama', { HTTPS_PROXY: proxy.address });
    assert.equal(proxy.seen.length, 0);
  });

  it("is never chosen by the worker's own variables", async () => {
    const own = process.env;
    try {
      process.env = { ...own, http_proxy: `http://${proxy.address}`, no_proxy: '' };
      await call('openai', {});
      assert.equal(proxy.seen.length, 0);
      process.env = { ...own, no_proxy: '*' };
      await call('openai', { HTTP_PROXY: proxy.address });
      assert.equal(proxy.seen.length, 1);
    } finally {
      process.env = own;
    }
  });

  it('is not chosen for an address in a range of NO_PROXY', () => {
    const env = { HTTP_PROXY: 'proxy.test:3128', NO_PROXY: 'a/b,192.0.2.0/25, 2001:db8::/32' };
    const isProxied = (host) => chooseProxy(new URL(`http://${host}`), env) !== undefined;
    assert.deepEqual(['192.0.2.5', '192.0.2.200', '[2001:db8::1]', '[::1]'].map(isProxied), [
      false,
      true,
      false,
      false,
    ]);
  });

  it('is named, but not quoted, when it is no address', async () => {
    await assert.rejects(call('openai', { HTTP_PROXY: 'ftp://me:dummy@proxy.test' }), {
      kind: 'unavailable',
      message: /^HTTP_PROXY is not an address(?!.*dummy)/,
    });
  });
});
