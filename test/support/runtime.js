import { readFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { tempFolder } from './folders.js';

export const CLI = fileURLToPath(new URL('../../dist/starter/cli.js', import.meta.url));

const homes = [];

/** A home of its own, and the built CLI bound to it. Call `stopHomes` afterwards. */
export function tempHome(name = 'home') {
  const folder = path.join(tempFolder(), name);
  const env = { SENTINEL_HOME: folder };
  const home = {
    folder,
    env,
    sentinel: (args, options = {}) =>
      execa(process.execPath, [CLI, ...args], {
        stdin: 'ignore',
        reject: false,
        ...options,
        env: { ...env, ...options.env },
      }),
    /** The record of the 'server' or the 'worker'. */
    record: (role) => JSON.parse(readFileSync(path.join(folder, `${role}.json`), 'utf8')),
  };
  homes.push(home);
  return home;
}

export async function stopHomes() {
  await Promise.all(homes.splice(0).map((home) => home.sentinel(['down'])));
}

/** Polls until `check` gives something truthy, and returns that. */
export async function eventually(what, check, timeoutMs = 60_000) {
  const deadline = Date.now() + timeoutMs;
  while (Date.now() < deadline) {
    const value = await check();
    if (value) return value;
    await sleep(50);
  }
  throw new Error(`Gave up waiting for ${what}.`);
}
