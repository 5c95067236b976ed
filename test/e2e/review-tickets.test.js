import assert from 'node:assert/strict';
import { mkdirSync, renameSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'yaml';
import { startAnthropicStandIn } from '../support/model-servers.js';
import {
  byRole,
  claimsOn,
  PENDING,
  places,
  reviewedProject,
  roleOf,
  scriptedReviewers,
  secret,
} from '../support/reviews.js';

const MARKER = '# TODO: page the results\n';
const SAVE = 'export function save(db, row) {\n  db.write(row);\n}\n';
const statusesOf = ({ reviewers }) => reviewers.map(({ status }) => status);
const frontMatter = (text) => parse(text.split(/^---$/m)[1]);

describe('the tickets of a review', () => {
  it('take ids that no pending, completed or concurrent ticket has', async () => {
    const project = reviewedProject();
    project.write({
      [`${PENDING}/TASK-002-a-slug.md`]: '# Other work\n',
      'backlog/data/completed/TASK-007.md': '# Done\n',
    });
    const commits = ['a', 'b'].map((name) => project.commit({ [`${name}.py`]: MARKER }));
    const reports = await Promise.all([...commits, commits[0]].map((id) => project.review([id, '--now'])));
    assert.deepEqual(project.tickets(), ['TASK-002-a-slug.md', 'TASK-008.md', 'TASK-009.md']);
    assert.equal(reports.flatMap(({ tickets }) => tickets).length, 2);
    assert.equal(project.patterns()[0].occurrences, 2);
  });

  it('stay dismissed when the line moves, and a fault that comes back after its fix is filed again', async () => {
    const project = reviewedProject({ 'a.py': MARKER, 'b.py': MARKER });
    await project.review();
    await project.review(['--dismiss', 'task-001', '--reason', 'On the road map']);
    assert.equal(frontMatter(project.read('backlog/data/completed/TASK-001.md')).resolution, 'dismissed');
    const fix = project.commit({ 'a.py': '', 'b.py': '' });
    const done = 'backlog/data/completed/TASK-002.md';
    mkdirSync(path.dirname(path.join(project.root, done)), { recursive: true });
    renameSync(path.join(project.root, PENDING, 'TASK-002.md'), path.join(project.root, done));
    project.write({ [done]: project.read(done).replace('status: pending', `status: completed\ncommit: ${fix}`) });
    project.commit({ 'a.py': `import os\n${MARKER}`, 'b.py': MARKER });
    const { findings } = await project.review();
    assert.deepEqual(
      findings.map(({ file, status }) => `${file} ${status}`),
      ['a.py dismissed', 'b.py filed'],
    );
    assert.match((await project.review(['--dismiss', 'BUG-9'], { code: 4 })).reason, /neither a ticket/);
  });

  it("keep a secret out of the report and the dismissals, where a commit's message or a reason quotes it", async () => {
    const project = reviewedProject();
    project.write({ 'db.js': `export const dbPassword = '${secret(2)}';\n` });
    project.git('add', '--all');
    project.git('commit', '--message', `Set it to ${secret(2)}`);
    project.git('commit', '--allow-empty', '--message', `Still ${secret(2)}`);
    const { commits } = await project.review(['HEAD~2..HEAD']);
    assert.deepEqual(
      commits.map(({ subject }) => subject),
      ['Set it to REDACTED', 'Still REDACTED'],
    );

    await project.review(['--dismiss', 'SEC-001', '--reason', `${secret(2)} is a test value`]);
    assert.match(project.read('.backlog-ops/sentinel-dismissed.json'), /"REDACTED is a test value"/);
    assert.match((await project.review(['HEAD~'])).reason, /^0 findings, and 1 that you dismissed/);
  });

  it("follow backlog.config.json, keep a user's text as text, and come as SARIF and as a summary", async () => {
    const config = {
      version: '1.1',
      backlog: { dataDir: 'work', ticketPrefixes: ['BUG', 'CHORE'] },
      sentinel: { ticketMapping: { security: 'BUG', techDebt: 'CHORE' } },
    };
    const project = reviewedProject({
      'backlog.config.json': JSON.stringify(config),
      'a|b.py': `# TODO: "quote": [x](y) <b> | & #\ntoken = "${secret(1)}"\n`,
    });
    const { stdout } = await project.sentinel(['review']);
    assert.match(stdout, /hardcoded: +1 {2}→ BUG-001\n {2}todos: +1 {2}→ CHORE-001\n[^]*tickets created: +2/);
    const { title, affected_files: files } = frontMatter(project.read('work/pending/CHORE-001.md'));
    assert.match(title, /"quote": \[x\]\(y\) <b> \| & #/);
    assert.deepEqual(files, ['a|b.py']);
    assert.deepEqual(frontMatter(project.read('work/pending/BUG-001.md')).tags, ['SECURITY']);
    const [{ results }] = JSON.parse((await project.sentinel(['review', '--sarif'])).stdout).runs;
    assert.deepEqual(results.map(({ ruleId }) => ruleId).sort(), ['hardcoded-secret', 'todo-marker']);
  });
});

describe('the reviewers of a commit', () => {
  let server;
  afterEach(() => server?.close());

  it('are routed by what they find, see no secret, are billed, and read nothing twice', async () => {
    const injection = { category: 'security', description: 'Runs any input', pattern: 'Input is evaluated' };
    server = await startAnthropicStandIn(
      byRole({ security: claimsOn(/eval/, injection), quality: claimsOn(/db\.write/) }),
    );
    const env = { ANTHROPIC_BASE_URL: server.url, ANTHROPIC_API_KEY: 'dummy' };
    const code = `${SAVE}export const run = (text) => eval(text);\nconst token = '${secret(1)}';\n`;
    const project = reviewedProject({ 'app.js': code });
    const report = await project.review([], { env });

    assert.deepEqual(project.tickets(), ['BUG-001.md', 'SEC-001.md', 'SEC-002.md']);
    assert.deepEqual(server.requests.map((each) => `${roleOf(each)} ${each.body.model.split('-')[1]}`).sort(), [
      'quality haiku',
      'second opus',
      'second sonnet',
      'security sonnet',
    ]);
    assert.ok(server.requests.every(({ prompt }) => !prompt.includes(secret(1))));
    const usage = project.read('.backlog-ops/usage-ledger.jsonl').trim().split('\n').map(JSON.parse);
    assert.equal(usage.filter(({ cost_usd: usd }) => usd > 0).length, 4);
    assert.ok(Math.abs(usage.reduce((sum, line) => sum + line.cost_usd, 0) - report.cost_usd) < 1e-5);
    assert.equal(report.retrieval.mode, 'lexical');

    const again = await project.review([], { env });
    assert.deepEqual([server.requests.length, again.cost_usd, again.tickets], [4, 0, []]);
    assert.deepEqual(places(again), places(report));
  });

  it('lose a claim that quotes no changed line or fails the second look', async () => {
    const project = reviewedProject({ 'app.js': SAVE });
    project.commit({ 'app.js': `${SAVE}db.write(one);\ndb.write(two);\n` });
    const made = { file: 'app.js', severity: 'high', category: 'bug', description: 'Wrong' };
    server = await scriptedReviewers({
      quality: (prompt) => ({
        findings: [
          ...claimsOn(/db\.write/)(prompt).findings,
          { ...made, line: 2, current_code: 'db.write(row);' },
          { ...made, line: 4, current_code: 'db.drop(everything);' },
        ],
      }),
      second: (prompt) => ({ verdict: /Claim about line 5/.test(prompt) ? 'confirmed' : 'rejected' }),
    });
    const report = await project.review([], { env: server.env });
    assert.deepEqual([places(report), report.reviewers[1].rejected], [['app.js:5'], 3]);
  });

  it("take a person's ticket in other words for a duplicate, but not the same fault in another file", async () => {
    server = await scriptedReviewers({ quality: claimsOn(/db\.write/) }, { embeddings: true });
    const project = reviewedProject({ 'a.js': SAVE, 'b.js': SAVE });
    project.write({
      [`${PENDING}/BUG-004-lost-write.md`]:
        '---\ntitle: The write is not awaited so its failure is always lost\naffected_files: [a.js]\n---\n',
    });
    const { duplicates, tickets, retrieval } = await project.review([], { env: server.env });
    assert.deepEqual(
      duplicates.map(({ file, by, duplicate_of: twin }) => [file, by, twin]),
      [['a.js', 'similarity', 'BUG-004']],
    );
    assert.deepEqual([tickets.map(({ id }) => id), retrieval.mode], [['BUG-005'], 'embeddings']);
  });

  it('get every line of a large diff, in parts, and no more findings than the cap', async () => {
    server = await scriptedReviewers({ quality: claimsOn(/db\.write\(row\d*00\)/) });
    const lines = Array.from({ length: 900 }, (_, at) => `db.write(row${at});`);
    const project = reviewedProject(
      { 'big.js': `${lines.join('\n')}\n` },
      { review: { max_findings: 2 }, tier1: { context_tokens: 4096 } },
    );
    const report = await project.review([], { env: server.env });
    const parts = server.requests.filter((each) => roleOf(each) === 'quality').map(({ prompt }) => prompt);
    assert.ok(parts.length > 1);
    assert.ok(lines.every((line) => parts.some((part) => part.includes(line))));
    assert.deepEqual([report.findings.length, report.reviewers[1].capped], [2, 6]);
  });

  it('are shown as skipped or partial, never as clean, and are asked again next time', async () => {
    const project = reviewedProject({ 'app.js': SAVE });
    const absent = await project.review();
    assert.deepEqual([statusesOf(absent), absent.complete], [['skipped', 'skipped'], false]);

    server = await scriptedReviewers({ security: 'Looks fine to me!', quality: claimsOn(/db/), second: 'Maybe.' });
    const muddled = await project.review([], { env: server.env });
    assert.deepEqual([statusesOf(muddled), muddled.findings], [['skipped', 'partial'], []]);
    await server.close();

    server = await scriptedReviewers({});
    const clean = await project.review([], { env: server.env });
    assert.deepEqual([statusesOf(clean), clean.complete], [['reviewed', 'reviewed'], true]);
    assert.deepEqual(server.roles(), ['quality', 'security']);
  });
});
