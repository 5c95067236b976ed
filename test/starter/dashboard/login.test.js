import assert from 'node:assert/strict';
import { before, describe, it } from 'mocha';
import { openRepository } from '../../../platform/git/repository.js';
import { createApp } from '../../../starter/dashboard/app.js';
import { tempFolder } from '../../support/folders.js';
import { createProject } from '../../support/project.js';

const KEY = 'k'.repeat(32);
const TOKEN = 'X-Sentinel-Token';
const PAGE_FILES = ['GET /', 'GET /main.js', 'GET /main.css', 'GET /icon.svg'];

describe("the dashboard's login", () => {
  let app;
  before(async () => {
    const repository = await openRepository(createProject({ committed: {} }).root, process.env);
    app = createApp({ repository, home: tempFolder() }, {}, KEY);
  });

  const ask = (method, path, headers, host = '127.0.0.1:8244') =>
    app.request(`http://${host}${path}`, { method, headers: { Host: host, ...headers } });
  async function logIn(host) {
    const response = await ask('POST', '/api/login', { [TOKEN]: KEY }, host);
    const cookie = response.headers.get('Set-Cookie');
    return { cookie, headers: { Cookie: cookie.split(';')[0], [TOKEN]: await response.text() } };
  }

  it("refuses every route but the page's files, unless the request has both the cookie and the token", async () => {
    const { headers: owner } = await logIn();
    const strangers = [
      {},
      { Cookie: owner.Cookie },
      { [TOKEN]: owner[TOKEN] },
      { Cookie: owner.Cookie, [TOKEN]: owner.Cookie.split('=')[1] },
      { ...owner, Cookie: `sentinel-8244=${'x'.repeat(32)}` },
    ];
    const routes = app.routes.flatMap(({ method, path }) =>
      (method === 'ALL' ? ['GET', 'POST'] : [method]).map((each) => `${each} ${path}`),
    );
    const guarded = [...new Set(routes)].filter((route) => !PAGE_FILES.includes(route));
    assert.ok(guarded.includes('GET /api/session') && guarded.includes('POST /api/signal'));
    for (const route of guarded) {
      for (const headers of strangers) {
        const response = await ask(...route.split(' '), headers);
        assert.deepEqual([response.status, response.headers.get('Set-Cookie')], [401, null], route);
      }
    }
    assert.equal((await ask('GET', '/api/session', owner)).status, 200);
  });

  it('gives a cookie that is named for the port, hidden from scripts and other sites, and is not the key', async () => {
    const { cookie, headers } = await logIn('localhost:9000');
    assert.match(cookie, /^sentinel-9000=[\w-]{32};.* HttpOnly; SameSite=Strict$/);
    assert.ok(!JSON.stringify(headers).includes(KEY));
    assert.equal((await ask('GET', '/api/session', headers, 'localhost:9000')).status, 200);
  });

  it('takes the key from no other origin', async () => {
    assert.equal((await ask('POST', '/api/login', { [TOKEN]: KEY, Origin: 'http://127.0.0.1:9000' })).status, 403);
  });
});
