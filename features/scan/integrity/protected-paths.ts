import { posix } from 'node:path';
import { isInstalledPath } from '../../../ecosystems/skip-reason.js';
import { isTestPath } from '../../../ecosystems/test-paths.js';
import { checkSettings, fileConventions } from '../../../ecosystems/tools.js';
import { pathMatcher } from '../../../platform/files/path-patterns.js';

const TEST_DATA = [
  'golden/',
  'goldens/',
  'cassettes/',
  '*.golden',
  '*.golden.*',
  '*.approved.*',
  '*.snapshot',
  '*.ambr',
];

const CHECK_CONFIG = [
  ...checkSettings.flatMap(({ files }) => files),
  '{.env.test,.env.test.*}',
  '{run-tests,run_tests,runtests}.*',
  '{Makefile,makefile,GNUmakefile,justfile,Justfile,Taskfile.yml,Taskfile.yaml}',
  '{.gitlab-ci.yml,.travis.yml,azure-pipelines.yml,Jenkinsfile,.pre-commit-config.yaml}',
  '**/.github/workflows/',
  '{.circleci,.ci,.husky}/',
];

const SENTINEL_CONFIG = [
  '.git{ignore,attributes,modules}',
  '{sentinel,dev-kid}.{yml,yaml}',
  '{backlog.config,execution_plan}.json',
];

/** Where coding clients keep their hooks and MCP servers. */
const CLIENT_CONFIG = [
  '{.claude,.codex,.cursor,.gemini,.opencode}/',
  '**/.github/{hooks,copilot}/',
  '**/.github/mcp.json',
  '{.mcp.json,opencode.json,opencode.jsonc}',
];

const matchesCheckConfig = pathMatcher(CHECK_CONFIG);
const matchesOthers = pathMatcher([...TEST_DATA, ...SENTINEL_CONFIG, ...CLIENT_CONFIG]);

/** Whether the file sets how tests, types or lint are checked. */
export function isCheckConfig(path: string): boolean {
  return matchesCheckConfig(path);
}

/** Whether a fixer's edits to this file are dropped. On most Macs, a tool finds its config in any letter case. */
export function isProtectedPath(path: string): boolean {
  const lower = path.toLowerCase();
  return isProtectedAsSpelled(path) || isCheckConfig(lower) || matchesOthers(lower) || isTestSetup(lower);
}

function isTestSetup(path: string): boolean {
  return fileConventions.some(({ testSetup }) => testSetup?.test(path)) && isTestPath(posix.basename(path));
}

function isProtectedAsSpelled(path: string): boolean {
  const shadowsTool = checkSettings.some(({ shadows }) => shadows?.test(path));
  return isTestPath(path) || isCheckConfig(path) || shadowsTool || isInstalledPath(path) || matchesOthers(path);
}
