// A stand-in for GitHub: a bare origin with a pull request's refs, and a runner for the steps of action.yml.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { parse } from 'yaml';
import { NO_OLLAMA } from './cli.js';
import { tempFolder } from './folders.js';
import { createProject, projectAt } from './project.js';

const ROOT = path.resolve(import.meta.dirname, '../..');
export const ACTION = parse(readFileSync(path.join(ROOT, 'action.yml'), 'utf8'));

/** The pull request has two commits, and the base branch gains `meanwhile` after the event's `base.sha`. */
export function openPullRequest(base, change, meanwhile = { 'NEWS.txt': 'Later.\n' }) {
  const author = createProject({ committed: base });
  const baseSha = author.git('rev-parse', 'HEAD');
  author.git('switch', '--quiet', '--create', 'work');
  author.commit(change);
  const headSha = author.commit({ 'NOTES.txt': 'A second commit.\n' });
  author.git('switch', '--quiet', 'main');
  const tip = author.commit(meanwhile);
  author.git('switch', '--quiet', '--detach');
  author.git('merge', '--quiet', '--no-ff', '--no-edit', 'work');
  const origin = projectAt(tempFolder());
  origin.git('init', '--quiet', '--bare');
  author.git('push', '--quiet', origin.root, 'main', 'work:refs/pull/1/head', 'HEAD:refs/pull/1/merge');

  const words = '$(touch injected) `touch injected` "; touch injected; "';
  return {
    baseSha,
    tip,
    event: { pull_request: { title: words, base: { sha: baseSha }, head: { sha: headSha, ref: words } } },
    /** As actions/checkout does it. */
    checkOut(ref = 'refs/pull/1/merge', depth = 1) {
      const clone = projectAt(tempFolder());
      clone.git('init', '--quiet');
      clone.git('remote', 'add', 'origin', `file://${origin.root}`);
      clone.git('fetch', '--quiet', '--no-tags', `--depth=${depth}`, 'origin', `+${ref}:refs/remotes/pull/1`);
      clone.git('checkout', '--quiet', '--force', 'refs/remotes/pull/1');
      return clone;
    },
  };
}

export async function runAction(clone, event, { eventName = 'pull_request', actionPath = ROOT } = {}) {
  const temp = tempFolder({ event: JSON.stringify(event), summary: '', output: '' });
  const read = (name) => readFileSync(path.join(temp, name), 'utf8');
  const env = {
    CI: 'true',
    GITHUB_ACTIONS: 'true',
    GITHUB_ACTION_PATH: actionPath,
    GITHUB_EVENT_NAME: eventName,
    GITHUB_EVENT_PATH: path.join(temp, 'event'),
    GITHUB_STEP_SUMMARY: path.join(temp, 'summary'),
    GITHUB_OUTPUT: path.join(temp, 'output'),
    RUNNER_TEMP: temp,
    OLLAMA_HOST: NO_OLLAMA,
  };
  const fillIn = (value) => value.replace(/\$\{\{ inputs\.(\S+) }}/g, (_all, name) => ACTION.inputs[name].default);
  let ended;
  for (const { run, shell, 'working-directory': folder = '.', name: _name, id: _id, ...more } of ACTION.runs.steps) {
    assert.deepEqual([shell, more], ['bash', {}], 'This runner knows no more of a step.');
    const options = { cwd: path.join(clone.root, fillIn(folder)), env, reject: false, stdin: 'ignore', all: true };
    ended = await execa('bash', ['--noprofile', '--norc', '-eo', 'pipefail', '-c', run], options);
    if (ended.failed) break;
  }
  const outputs = Object.fromEntries([...read('output').matchAll(/^(.+?)=(.*)$/gm)].map((match) => match.slice(1)));
  return { exitCode: ended.exitCode, log: ended.all, summary: read('summary'), outputs };
}
