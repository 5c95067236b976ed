import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { describe, it } from 'mocha';
import { tempFolder } from '../../support/folders.js';

const TASKS = '- [x] T001 Add a.py\n- [ ] T002 Stub the gateway in b.py (depends on T001)\n';

/** Runs a command from its source, in a process of its own. */
function sentinel(cwd, name, options) {
  const module = new URL(`../../../starter/commands/${name}.ts`, import.meta.url).href;
  const script = `await (await import(${JSON.stringify(module)})).run(${JSON.stringify(options)})`;
  const flags = ['--import', createRequire(import.meta.url).resolve('tsx'), '--input-type=module', '-e', script];
  const env = { ...process.env, SENTINEL_HOME: tempFolder() };
  return spawnSync(process.execPath, flags, { cwd, env, encoding: 'utf8' });
}

describe('sentinel tasks', () => {
  it('prints the tasks as JSON, and the problems on stderr', () => {
    const { stdout, stderr } = sentinel(tempFolder({ 'tasks.md': `${TASKS}\n~~~` }), 'tasks', { json: true });
    const { id, done, files, depends_on } = JSON.parse(stdout).tasks[1];
    assert.deepEqual([id, done, files, depends_on], ['T002', false, ['b.py'], ['T001']]);
    assert.match(stderr, /tasks\.md: The fence on line 4 is never closed/);
  });
});

describe('sentinel plan', () => {
  it('writes the plan once, warns, and leaves the task file alone', () => {
    const root = tempFolder({ 'specs/my shop/tasks.md': TASKS, 'execution_plan.json': 'damaged' });
    execFileSync('git', ['init', '-q', root]);
    const first = sentinel(root, 'plan', { fresh: true });
    assert.equal(first.stdout, 'Wave 1: T001\nWave 2: T002\nWrote execution_plan.json: 2 waves, 2 sentinel entries.\n');
    assert.match(first.stderr, /T002 invites a placeholder \("Stub"\)/);

    const second = JSON.parse(sentinel(root, 'plan', { json: true }).stdout);
    assert.equal(second.changed, false);
    const { command } = second.execution_plan.waves[0].tasks[1];
    assert.equal(command, "sentinel start --task SENTINEL-T001 --tasks-file 'specs/my shop/tasks.md'");
    assert.equal(readFileSync(path.join(root, 'specs/my shop/tasks.md'), 'utf8'), TASKS);
  });

  it('writes nothing for a file with no tasks', () => {
    const root = tempFolder({ 'tasks.md': '# Notes' });
    assert.match(sentinel(root, 'plan', {}).stderr, /tasks\.md has no tasks to plan/);
    assert.equal(existsSync(path.join(root, 'execution_plan.json')), false);
  });
});
