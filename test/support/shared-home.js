// One server and worker serve all end-to-end tests. The first command starts them, and the teardown stops them.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { tempFolder } from './folders.js';
import { CLI } from './runtime.js';

/** Mocha's parallel workers inherit the variable, and with it the home. */
export function sharedHome() {
  process.env.SHARED_TEST_HOME ??= path.join(tempFolder(), 'home');
  return process.env.SHARED_TEST_HOME;
}

export async function stopSharedHome() {
  if (existsSync(sharedHome())) await execa(process.execPath, [CLI, 'down'], { env: { SENTINEL_HOME: sharedHome() } });
}

export const mochaGlobalSetup = sharedHome;
export const mochaGlobalTeardown = stopSharedHome;
