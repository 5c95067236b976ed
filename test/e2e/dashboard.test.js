import assert from 'node:assert/strict';
import { once } from 'node:events';
import { get } from 'node:http';
import { after, before, describe, it } from 'mocha';
import { emptyReport } from '../../features/review/index.js';
import { filesOf, startDashboard, stopDashboards } from '../support/dashboard.js';
import { manifestOf } from '../support/manifests.js';
import { createProject } from '../support/project.js';
import { eventually } from '../support/runtime.js';

describe("the dashboard's server", () => {
  const SECRET = 'sk-ant-dummy-0123456789abcdefghij';
  const [passed, paused] = [manifestOf('T1'), manifestOf('T2', { finalResult: 'WAITING' })];
  let project;
  let dashboard;

  before(async () => {
    project = createProject({
      committed: { 'tasks.md': '- [x] T1 One\n- [x] T2 Two\n- [x] T3 Three\n' },
      uncommitted: {
        ...filesOf([passed, paused]),
        [`.claude/sentinel/T1/runs/${passed.run_id}/diff.patch`]: `+const key = '${SECRET}';\n`,
        '.claude/sentinel/.gitignore': '*\n',
        '.claude/sentinel/T3/runs/cut/manifest.json': '{"task_id": "T',
        '.claude/sentinel/T3/manifest.json': '{"task_id": "T',
        '.claude/sentinel/REVIEW/runs/one/review.json': JSON.stringify({
          ...emptyReport('REVIEWED', '', new Date()),
          cost_usd: 0.5,
        }),
        '.claude/sentinel/REVIEW/runs/20200101T000000000Z-lost/progress.jsonl': '',
        [`.claude/sentinel/T1/runs/${passed.run_id}/test.log`]: `${'early line\n'.repeat(100_000)}the end\n`,
      },
    });
    dashboard = await startDashboard(project);
  });
  after(async () => assert.deepEqual(await stopDashboards(), [0]));

  async function signal(headers, changes) {
    const { task_id, run_id, timestamp } = paused;
    const response = await dashboard.post(
      'signal',
      { task_id, run_id, timestamp, decision: 'approve', ...changes },
      headers,
    );
    return `${response.status} ${(await response.json()).error}`;
  }

  it('shows a damaged manifest as one row, and reviews with or without a report', async () => {
    const { rows } = await dashboard.get('runs');
    assert.deepEqual(rows.map((row) => `${row.task_id} ${row.final_result}`).sort(), [
      'REVIEW ERROR',
      'REVIEW REVIEWED',
      'T1 PASSED',
      'T2 WAITING',
      'T3 DAMAGED',
    ]);
    assert.equal((await dashboard.get('trends')).total.review_cost_usd, 0.5);
  });

  it('masks secrets in a patch, and reads none but those of known runs', async () => {
    const { text } = await dashboard.get(`patch?task_id=T1&run_id=${passed.run_id}`);
    assert.ok(text.startsWith('+const key') && !text.includes(SECRET), text);
    assert.match((await dashboard.get('patch?task_id=T1&run_id=..')).error, /There is no such run of T1/);
  });

  it('gives the end of a long log, and no other file', async () => {
    const readLog = (name) => dashboard.get(`log?task_id=T1&run_id=${passed.run_id}&name=${name}`);
    const { text, is_cut: isCut } = await readLog('test.log');
    assert.ok(isCut && text.length <= 400_000 && text.endsWith('the end\n'));
    for (const name of ['diff.patch', '../../runs/x/test.log'])
      assert.match((await readLog(name)).error, /no such log/);
  });

  it('refuses a foreign Host header', async () => {
    const statusFor = async (host) => {
      const [response] = await once(
        get(`${dashboard.url}api/session`, { headers: { ...dashboard.headers, host } }),
        'response',
      );
      return response.resume().statusCode;
    };
    const hosts = [
      `localhost:${new URL(dashboard.url).port}`,
      'other.test',
      'localhost.other.test',
      '127.0.0.1.other.test:80',
    ];
    assert.deepEqual(await Promise.all(hosts.map(statusFor)), [200, 403, 403, 403]);
  });

  it('sends a signal only from its own origin, for the pause that was shown', async () => {
    const own = { Origin: new URL(dashboard.url).origin };
    for (const Origin of ['http://other.test', 'http://127.0.0.1:1']) assert.match(await signal({ Origin }), /^403/);
    assert.match(await signal(own, { decision: 'merge' }), /^400 The dashboard did not understand/);
    assert.match(await signal(own, { timestamp: passed.timestamp }), /^409 T2 has moved on/);
    assert.match(await signal(own), /^409 .*SENTINEL_HOME.*`sentinel signal T2`/);
  });

  it('says that a port is taken', async () => {
    const { reason } = await project.expect(4, ['dashboard', '--port', new URL(dashboard.url).port]);
    assert.match(reason, /it is in use/);
  });

  it('names a broken plan, config or ledger, and still shows what waits', async () => {
    project.write({ 'execution_plan.json': '{', '.backlog-ops/sentinel-patterns.json': '{' });
    const { problems, waves } = await dashboard.get('overview');
    assert.match(problems[0], /execution_plan.json/);
    assert.deepEqual(
      waves.flatMap(({ tasks }) => tasks.map(({ state }) => state)),
      ['UNPROVEN', 'WAITING', 'DAMAGED'],
    );
    assert.match((await dashboard.get('patterns')).problem, /sentinel-patterns.json/);
    project.write({ 'sentinel.yml': 'gates: [' });
    const broken = await dashboard.get('overview');
    assert.match(broken.problems[0], /sentinel.yml/);
    assert.equal(broken.decisions.length, 1);
  });

  it('follows manifests that change or go', async () => {
    project.write({
      ...filesOf([{ ...passed, final_result: 'HALTED' }]),
      '.claude/sentinel/T3/runs/cut/manifest.json': null,
    });
    await eventually('the new rows', async () => {
      const { rows } = await dashboard.get('runs');
      return (
        rows
          .filter(({ kind }) => kind !== 'review')
          .map((row) => row.final_result)
          .join() === 'WAITING,HALTED'
      );
    });
  });
});
