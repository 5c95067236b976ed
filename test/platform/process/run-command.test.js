import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, it } from 'mocha';
import { identify } from '../../../platform/process/identity.js';
import { runCommand } from '../../../platform/process/run-command.js';
import { tempFolder } from '../../support/folders.js';

const cwd = tempFolder({ 'a b/file': '' });
const defaults = { cwd, env: { PATH: process.env.PATH }, timeoutMs: 60_000 };
const run = (command, options) => runCommand({ ...defaults, command, ...options });
const isRunning = async (pid) => (await identify(Number(pid))) !== undefined;

describe('runCommand', () => {
  it('keeps its latest output in a file while it runs, without a word that may be cut', async () => {
    const tailFile = path.join(tempFolder(), 'tail');
    const command = `printf 'one\\n... ha'; until grep -qs one '${tailFile}'; do sleep 0.1; done; printf 'lf|'; cat '${tailFile}'`;
    assert.equal((await run(command, { tailFile })).output, 'one\n... half|one\n... ');
    assert.ok(!existsSync(tailFile));
  });

  it('runs a shell line, with both streams in order and nothing inherited', async () => {
    const { ending, output } = await run('cd "a b" && ls; echo "2$HOME" >/dev/stderr; echo 3; exit 7');
    assert.deepEqual([ending, output], [{ kind: 'exited', code: 7 }, 'file\n2\n3\n']);
  });

  it('says which signal ended the command', async () => {
    assert.deepEqual((await run('kill -KILL $$')).ending, { kind: 'signalled', signal: 'SIGKILL' });
  });

  it('gives stdin only the input, read or not', async () => {
    assert.equal((await run('cat')).output, '');
    assert.equal((await run('cat /dev/stdin', { input: 'é' })).output, 'é');
    assert.equal((await run('true', { input: 'x'.repeat(5e6) })).ending.code, 0);
  });

  it('keeps the two ends of huge binary output', async () => {
    const { output } = await run(String.raw`echo first; head -c 30000000 /dev/urandom; printf '\n\a\033[31mlast'`);
    assert.ok(output.startsWith('first\n') && output.endsWith('last') && output.length < 201_000);
    assert.ok(!output.includes('\u001b'));
  });

  it('stops a whole group that ignores the request to end, on a timeout', async () => {
    const { ending, output } = await run('trap "" TERM; sleep 300 & echo $!; wait', { timeoutMs: 1000 });
    assert.deepEqual(ending, { kind: 'timed_out', afterMs: 1000 });
    assert.equal(await isRunning(output), false);
  });

  it('throws the reason of an abort once the group is gone', async () => {
    const controller = new AbortController();
    const onLine = (pid) => controller.abort(new Error(pid));
    const reason = await run('sleep 300 & echo $!; wait', { signal: controller.signal, onLine }).catch(
      (error) => error,
    );
    assert.equal(reason, controller.signal.reason);
    assert.equal(await isRunning(reason.message), false);
  });

  it('ends a background child when the command exits', async () => {
    const { ending, output } = await run('sleep 300 & echo $!');
    assert.deepEqual([ending.code, await isRunning(output)], [0, false]);
  });

  it('returns although a process outside the group holds the pipe', async () => {
    const { output } = await run('set -m; sleep 300 & echo $!');
    assert.ok(process.kill(Number(output)));
  });

  it('stops the group when the calling process is killed', async () => {
    const source = new URL('../../../platform/process/run-command.ts', import.meta.url);
    const request = JSON.stringify({ ...defaults, command: 'sleep 300 & echo $!; wait' });
    const script = `import('${source}').then((m) => m.runCommand({ ...${request}, onLine: console.log }))`;
    const caller = spawn(process.execPath, ['--import=tsx', '-e', script]);
    const pid = String(await new Promise((resolve) => caller.stdout.once('data', resolve)));
    assert.equal(await isRunning(pid), true);
    caller.kill('SIGKILL');
    while (await isRunning(pid)) await sleep(20);
  });

  it('stops the group in the pid file before a repeat', async () => {
    const pidFile = path.join(cwd, 'pid.json');
    const first = run('sleep 300', { pidFile });
    while (!existsSync(pidFile)) await sleep(10);
    await run('true', { pidFile });
    assert.deepEqual((await first).ending, { kind: 'signalled', signal: 'SIGTERM' });
  });

  it('names a folder that does not exist', async () => {
    await assert.rejects(run('true', { cwd: path.join(cwd, 'absent') }), { name: 'UserError', message: /absent/ });
  });
});
