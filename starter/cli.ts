#!/usr/bin/env node
// Hooks start this on every turn of an agent. So it runs the program from bundled chunks, whose compiled code it keeps
// beside them. It is one file, since each that Node loads itself costs as much as ten chunks.
import type * as Fs from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { Script } from 'node:vm';

interface Chunk {
  exports: unknown;
}

const COULD_NOT_VERIFY = 4;
const require = createRequire(import.meta.url);
// An `import` of it would load streams too.
const fs = require('node:fs') as typeof Fs;
const bundle = new URL('bundle/', import.meta.url);
const folder = fileURLToPath(bundle);
const chunks = new Map<string, Chunk>();
const uncached = new Map<string, Script>();
let build: string | undefined;

try {
  // The worker's SDK must share its modules with the activities, and whoever debugs wants stacks that can be read.
  if (process.argv.includes('worker') || process.env.SENTINEL_DEBUG) await import('./program.js');
  else load('./program.js');
} catch (error) {
  console.error(`sentinel: This copy is incomplete. Install or build it again. ${String(error)}`);
  process.exitCode = COULD_NOT_VERIFY;
}
// By then V8 has compiled the functions that were used.
process.once('exit', () => unlessFailing(() => uncached.forEach(writeCache)));

function load(name: string): unknown {
  if (!name.startsWith('./')) return require(name);
  let chunk = chunks.get(name);
  if (!chunk) {
    chunks.set(name, (chunk = { exports: {} }));
    compile(folder + name.slice(2))(chunk, load, bundle.href);
  }
  return chunk.exports;
}

function compile(filename: string): (chunk: Chunk, require: typeof load, url: string) => void {
  // V8 checks only a source's length, and a command that outlives an upgrade writes its cache late.
  build ??= fs.readFileSync(`${folder}../../build-id`, 'utf8');
  const cache = `${filename}.${build}.${process.version}.cache`;
  const cachedData = fs.existsSync(cache) ? unlessFailing(() => fs.readFileSync(cache)) : undefined;
  const script = new Script(fs.readFileSync(filename, 'utf8'), { filename, cachedData });
  if (!cachedData || script.cachedDataRejected) uncached.set(cache, script);
  return script.runInThisContext();
}

function writeCache(script: Script, cache: string): void {
  const draft = `${cache}.${process.pid}`;
  try {
    fs.writeFileSync(draft, script.createCachedData());
    fs.renameSync(draft, cache);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

/** Without its cache, as in a read-only installation, a command is only slower. */
function unlessFailing<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
