// The GitHub action. It needs nothing but Node, since it is what installs sentinel.
import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { appendFileSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { findBase } from './find-base.js';

const COULD_NOT_VERIFY = { result: 'ERROR', exit_code: 4 };
/** The files through which a step speaks to the runner. The project's tests must not, least of all during a knock-out. */
const RUNNER_FILES = ['GITHUB_STEP_SUMMARY', 'GITHUB_OUTPUT', 'GITHUB_ENV', 'GITHUB_PATH', 'GITHUB_STATE'];
const LONGEST_REASON = 5000;

const root = fileURLToPath(new URL('..', import.meta.url));
const scratch = mkdtempSync(path.join(process.env.RUNNER_TEMP, 'sentinel-'));
const env = { ...process.env, SENTINEL_HOME: path.join(scratch, 'home') };
for (const name of RUNNER_FILES) writeFileSync((env[name] = path.join(scratch, name)), '');

/** Its stderr joins our stdout, since the runner keeps the order of lines only within one stream. */
function runNode(script, ...args) {
  const options = { env, stdio: ['ignore', 'pipe', 1], encoding: 'utf8', maxBuffer: Infinity };
  return spawnSync(process.execPath, [path.join(root, script), ...args], options);
}

function sentinel(...args) {
  const { stdout, status, signal } = runNode('dist/starter/cli.js', ...args);
  if (!stdout) throw new Error(`sentinel ${args[0]} ended with ${signal ?? status}, and no result. See the log.`);
  return stdout;
}

function install() {
  const needed = JSON.parse(readFileSync(path.join(root, 'package.json'), 'utf8')).engines.node.replace('>=', '');
  if (process.versions.node.localeCompare(needed, 'en', { numeric: true }) < 0)
    throw new Error(`Sentinel needs Node ${needed} or later, and this job has ${process.versions.node}.`);
  if (runNode('scripts/ensure-built.js').status !== 0) throw new Error('Sentinel could not be installed. See the log.');
}

function verify() {
  const base = findBase(env.GITHUB_EVENT_NAME, JSON.parse(readFileSync(env.GITHUB_EVENT_PATH, 'utf8')));
  install();
  try {
    const verdict = JSON.parse(sentinel('gate', '--base', base, '--base-config', '--json'));
    if (!verdict.workflow_id) return verdict;
    const sarifFile = path.join(scratch, 'sentinel.sarif');
    writeFileSync(sarifFile, sentinel('report', verdict.run_id, '--format', 'sarif'));
    return { ...verdict, sarifFile, markdown: sentinel('report', verdict.run_id) };
  } finally {
    runNode('dist/starter/cli.js', 'down');
  }
}

/** With no run there is nothing to report but the reason. Indented, it is a block of code that no text can close. */
function describeNoRun({ result, reason }) {
  const quoted = reason.slice(0, LONGEST_REASON).replace(/^/gm, '    ');
  return `## Sentinel: ${result === 'SKIP' ? '⏩ Not checked' : '❓ Could not verify'}\n\n${quoted}\n`;
}

// Until the token is printed again, the runner takes no line of the log for a command.
const token = randomUUID();
console.log(`::stop-commands::${token}`);
let verdict;
try {
  verdict = verify();
} catch (error) {
  verdict = { ...COULD_NOT_VERIFY, reason: error.message };
}
const { result, exit_code: exitCode, sarifFile = '', markdown = describeNoRun(verdict) } = verdict;
console.log(`\n${markdown}\n::${token}::`);
if (result === 'SKIP') console.log('::warning::Sentinel did not verify this pull request. The job summary says why.');
else if (result !== 'PASS') console.log('::error::Sentinel did not pass this pull request. The job summary says why.');
writeFileSync(process.env.GITHUB_STEP_SUMMARY, markdown);
appendFileSync(process.env.GITHUB_OUTPUT, `result=${result}\nsarif-file=${sarifFile}\n`);
process.exitCode = exitCode;
