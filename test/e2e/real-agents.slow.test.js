// Agents that crash, run out of quota, need a file that git ignores, or share a port.
import assert from 'node:assert/strict';
import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import path from 'node:path';
import { describe, it } from 'mocha';
import { agentOutcomes, createTeam, good, moduleWithTest, resultsOf } from '../support/agents.js';
import { tempFolder } from '../support/folders.js';

const ALL = ['run', '--all'];
const testThat = (name, body) =>
  `import fs from 'node:fs';\nimport test from 'node:test';\ntest('${name}', ${body});\n`;

describe('an agent that cannot work', () => {
  it('pauses the run once with its own words, keeps half-done work, and goes on after one retry', async () => {
    const notes = tempFolder();
    const limit = `test -f '${notes}/reset' || { echo "Limit reached for $MAIL_PASSWORD" >&2; exit 1; }`;
    const command = `cat > '${notes}'/$SENTINEL_TASK_ID; echo $SENTINEL_TASK_ID >> '${notes}/calls'
      test $SENTINEL_TASK_ID != T1 || echo half > half.txt; ${limit}; echo done > $SENTINEL_TASK_ID.txt`;
    const config = {
      gates: { test: false },
      on_escalate: `echo told >> '${notes}/told'`,
      agents: { default: { command, max_retries: 0 } },
    };
    const team = createTeam({ 'T1 One': [], 'T2 Two': [], 'T3 Three': [] }, { config });
    const env = { MAIL_PASSWORD: 'k3Jd8sPq2LmZx9Vb' };
    const { exitCode, stdout } = await team.sentinel([...ALL, '--concurrency', '1'], { env });
    assert.equal(exitCode, 5);
    assert.equal(stdout.match(/^ +\| Limit reached for/gm).length, 1);
    assert.ok(!stdout.includes(env.MAIL_PASSWORD));
    assert.equal(readFileSync(`${notes}/told`, 'utf8'), 'told\n');
    assert.match(readFileSync(`${notes}/calls`, 'utf8'), /^(T[12]\n){2,3}$/);
    assert.equal(team.git('show', 'sentinel/T1:half.txt'), 'half');
    const { runs } = await team.expect(0, ['status', 'T1']);
    assert.match(runs[0].agent.unavailable[0].error, /^Limit reached for/);

    writeFileSync(`${notes}/reset`, '');
    await team.expect(0, ['signal', 'RUN-ALL', 'retry']);
    assert.deepEqual(resultsOf(await team.expect(0, ['wait', 'RUN-ALL'])), {
      T1: 'PASSED',
      T2: 'PASSED',
      T3: 'PASSED',
    });
    assert.match(readFileSync(`${notes}/T1`, 'utf8'), /exited with code 1 before it had finished/);
  });

  it('hands over to its fallback, which gets no key that is meant for repairs and has its spending recorded', async () => {
    const result = { type: 'result', result: 'x'.repeat(20_000), total_cost_usd: 0.5, usage: { output_tokens: 7 } };
    const bin = tempFolder({
      claude: `#!/bin/sh\necho "[$ANTHROPIC_API_KEY$CLAUDECODE]" > $SENTINEL_TASK_ID.txt\necho '${JSON.stringify(result)}'\n`,
    });
    chmodSync(`${bin}/claude`, 0o755);
    const agents = { default: { command: 'no-such-agent', fallback: 'spare' }, spare: { command: `${bin}/claude -p` } };
    const team = createTeam(
      { 'T1 One': [], 'T2 Two (depends on T1)': [] },
      { config: { gates: { test: false }, agents } },
    );
    const { runs } = await team.expect(0, ALL, { env: { ANTHROPIC_API_KEY: 'dummy', CLAUDECODE: '1' } });
    assert.deepEqual(
      runs.map(({ agent }) => agent.runs.map((run) => `${run.agent} ${run.outcome}`)),
      [['default unavailable', 'spare passed'], ['spare passed']],
    );
    assert.deepEqual(
      [team.read('T1.txt'), runs[0].agent.spend],
      ['[]\n', { tokens: { input: 0, output: 7 }, cost_usd: 0.5 }],
    );
  });
});

describe('the worktrees of a dispatch', () => {
  it('are checked first, and what they lack is named until .worktreeinclude has it', async () => {
    const committed = {
      '.gitignore': '*.local\n',
      'test/local.test.js': testThat('reads', "() => void fs.readFileSync('settings.local')"),
      'test/old.test.js': testThat('ships abroad', '() => Promise.reject(new Error("not yet"))'),
    };
    const team = createTeam({ 'T1 Add one': [good('one')] }, { committed });
    team.write({ 'settings.local': 'EUR\n', 'other.local': '\n' });
    assert.match((await team.expect(4, ALL)).reason, /fresh worktree.*\(reads\)\. It lacks settings\.local, which git/);
    assert.equal(team.calls('T1').length, 0);

    team.write({ '.worktreeinclude': 'settings.local\n' });
    assert.deepEqual((await team.expect(0, ALL)).runs[0].known_failures, ['ships abroad']);
  });

  it('do not fail each other over a fixed port', async () => {
    const server = createServer();
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    const { port } = server.address();
    await new Promise((resolve) => server.close(resolve));
    const marks = tempFolder();
    // Whoever has the port holds it until the other has failed to get it.
    const serve = `import fs from 'node:fs';\nimport net from 'node:net';
      net.createServer().on('error', () => { fs.writeFileSync('${marks}/clash', ''); process.exit(1); })
        .listen(${port}, '127.0.0.1', () => setInterval(() => fs.existsSync('${marks}/clash') && process.exit(0), 20));`;
    const config = {
      gates: { test: 'node serve.js', proof: false },
      worktrees: { check: false },
      agents: { default: { max_retries: 0 } },
    };
    const team = createTeam(
      { 'T1 One': [good('one')], 'T2 Two': [good('two')] },
      { config, committed: { 'serve.js': serve } },
    );
    const { runs } = await team.expect(0, ALL);
    assert.match(runs.flatMap(({ warnings }) => warnings).join(), /one suite at a time/);
  });
});

describe('run --onto', () => {
  it("lands on a branch that moves meanwhile, leaves the user's checkout alone, and goes on where it was halted", async () => {
    const moveBranch = 'git update-ref refs/heads/agents $(git commit-tree -p agents -m Meanwhile agents^{tree})';
    const tasks = {
      'T1 Add one': [{ ...good('one'), shell: moveBranch }],
      'T2 Add two (depends on T1)': [{}, { ...good('two'), shell: 'test -f src/one.js' }],
      'T3 Add three (depends on T2)': [{ write: { 'three.txt': '3\n' } }],
    };
    const config = { gates: { test: false }, agents: { default: { max_retries: 0 } } };
    const team = createTeam(tasks, { config });
    team.write({ ...moduleWithTest('one', 9), 'tasks.md': `${team.read('tasks.md')}\nA remark of mine.\n` });
    team.git('add', 'src/one.js');
    const look = () => [
      team.git('status', '--porcelain', '-b'),
      team.git('diff', 'HEAD'),
      team.git('rev-parse', 'HEAD'),
    ];
    const before = look();
    const onto = [...ALL, '--onto', 'agents'];

    assert.deepEqual((await team.expect(5, onto)).not_started, { T3: ['T2'] });
    assert.match((await team.expect(4, ALL)).reason, /still open, and lands its work on agents/);
    await team.expect(0, ['signal', 'T2', 'halt']);
    assert.match((await team.expect(6, ['wait', 'RUN-ALL'])).reason, /T3 waits for T2\. To go on/);
    assert.match((await team.sentinel(['status', 'T3'])).stdout, /T3 has not started: it waits for T2/);

    const again = await team.expect(0, onto);
    assert.deepEqual([resultsOf(again), agentOutcomes(again, 'T2')], [{ T2: 'PASSED', T3: 'PASSED' }, ['passed']]);
    assert.match(team.git('log', '--format=%s', 'agents'), /^T3: .*\nT2: .*\nT1: .*\nMeanwhile\nWork$/);
    assert.equal(team.git('show', 'agents:tasks.md').match(/\[x\]/g).length, 3);
    assert.deepEqual([look(), await team.expect(0, onto)], [before, { runs: [] }]);
    assert.ok(!team.has(path.join('src', 'two.js')));
  });
});
