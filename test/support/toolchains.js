// The languages' tools that some tests drive. Where one is missing those tests are skipped, unless all are required.
import { spawnSync } from 'node:child_process';
import { before } from 'mocha';

/** For each, a command that succeeds where it is installed. */
const TOOLCHAINS = {
  python: ['python3', '--version'],
  pytest: ['python3', '-m', 'pytest', '--version'],
  rust: ['cargo', '--version'],
  go: ['go', 'version'],
  maven: ['mvn', '--version'],
  cmake: ['sh', '-c', 'cmake --version && make --version && cc --version && c++ --version'],
  googletest: ['sh', '-c', 'echo "#include <gtest/gtest_prod.h>" | c++ -E -x c++ -'],
  actionlint: ['actionlint', '-version'],
  ruby: ['ruby', '-e', 'require "rspec/core"; require "minitest"; require "rake"'],
};

const ARE_TOOLS_REQUIRED = Boolean(process.env.REQUIRE_TEST_TOOLS);

const installed = new Map();

function isInstalled(name) {
  const [program, ...args] = TOOLCHAINS[name];
  return spawnSync(program, args, { stdio: 'ignore' }).status === 0;
}

/** Skips the test or hook whose `this` is `context`, if a toolchain is missing. */
export function skipWithout(context, ...names) {
  for (const name of names) {
    if (!installed.has(name)) installed.set(name, isInstalled(name));
    if (installed.get(name)) continue;
    if (ARE_TOOLS_REQUIRED) throw new Error(`${name} is not installed, and REQUIRE_TEST_TOOLS is set.`);
    console.error(`Skipped, since ${name} is not installed: ${context.test.fullTitle()}`);
    context.skip();
  }
}

/** For a whole `describe`. */
export function needs(...names) {
  before(function () {
    skipWithout(this, ...names);
  });
}
