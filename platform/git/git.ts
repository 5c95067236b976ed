import { isUtf8 } from 'node:buffer';
import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { hasCode, UserError } from '../errors.js';

/** Where git runs, and in whose environment. */
export interface GitPlace {
  root: string;
  env: NodeJS.ProcessEnv;
}

export interface GitOptions {
  input?: string | Uint8Array;
  /** A temporary index, so that the user's own is never touched. */
  index?: string;
  config?: string[];
  /** Ends git, and rejects. */
  signal?: AbortSignal;
}

export interface GitResult {
  code: number;
  stdout: Buffer;
  stderr: string;
}

// The user's settings must not change what plumbing prints, start a daemon, or run a hook.
const PINNED_CONFIG = [
  'core.quotePath=false',
  'core.fsmonitor=false',
  'core.splitIndex=false',
  'core.safecrlf=false',
  'core.hooksPath=/dev/null',
];

/** Git sets these for its hooks. Inherited, they would point a command at another repository or index. */
const REPOSITORY_VARIABLE = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|NAMESPACE|DIFF_OPTS|\w+_PATHSPECS)$/;

export function withoutRepositoryVariables(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !REPOSITORY_VARIABLE.test(name)));
}

/** Runs git and reports how it ended. It uses no process library, because every command and hook loads this file. */
export function tryGit({ root, env }: GitPlace, args: string[], options: GitOptions = {}): Promise<GitResult> {
  const settings = [...PINNED_CONFIG, ...(options.config ?? [])].flatMap((setting) => ['-c', setting]);
  const child = spawn('git', [...settings, ...args], {
    cwd: root,
    signal: options.signal,
    env: { ...withoutRepositoryVariables(env), GIT_OPTIONAL_LOCKS: '0', LC_ALL: 'C', GIT_INDEX_FILE: options.index },
  });
  const stdout: Buffer[] = [];
  let stderr = '';
  child.stdout.on('data', (chunk: Buffer) => stdout.push(chunk));
  child.stderr.setEncoding('utf8').on('data', (chunk: string) => (stderr += chunk));
  // When git stops reading, its exit code says why.
  child.stdin.on('error', () => {}).end(options.input);
  return new Promise((resolve, reject) => {
    child.on('error', (error) => reject(hasCode(error, 'ENOENT') ? explainMissing(root) : error));
    child.on('close', (code) => resolve({ code: code ?? 128, stdout: Buffer.concat(stdout), stderr }));
  });
}

export async function gitBytes(place: GitPlace, args: string[], options?: GitOptions): Promise<Buffer> {
  const { code, stdout, stderr } = await tryGit(place, args, options);
  if (code !== 0) throw new Error(`git ${args[0]} failed: ${stderr.trim()}`);
  return stdout;
}

export async function git(place: GitPlace, args: string[], options?: GitOptions): Promise<string> {
  return (await gitBytes(place, args, options)).toString().replace(/\n$/, '');
}

/** For a question that git answers with a failure when there is no answer. */
export async function askGit(place: GitPlace, args: string[]): Promise<string | undefined> {
  const { code, stdout } = await tryGit(place, args);
  return code === 0 ? stdout.toString().replace(/\n$/, '') : undefined;
}

/** For a command run with `-z`. */
export async function gitFields(place: GitPlace, args: string[], options?: GitOptions): Promise<string[]> {
  return splitFields(await gitBytes(place, args, options));
}

export function splitFields(bytes: Buffer): string[] {
  if (isUtf8(bytes)) return bytes.toString().split('\0').slice(0, -1);
  return bytes.toString('latin1').split('\0').slice(0, -1).map(decodeField);
}

export function joinFields(fields: string[]): Buffer {
  return Buffer.concat(fields.map((field) => Buffer.from(`${field}\0`, RAW_BYTE.test(field) ? 'latin1' : 'utf8')));
}

// A file name is bytes. In one that is not UTF-8, each high byte becomes a lone surrogate, whose low half it is.
const RAW_BYTE = /[\udc80-\udcff]/u;

function decodeField(latin1: string): string {
  const bytes = Buffer.from(latin1, 'latin1');
  if (isUtf8(bytes)) return bytes.toString();
  return latin1.replace(/[\x80-\xff]/g, (byte) => String.fromCharCode(0xdc00 + byte.charCodeAt(0)));
}

function explainMissing(root: string): UserError {
  return new UserError(existsSync(root) ? 'git is not installed, or not on PATH.' : `${root} no longer exists.`);
}
