import path from 'node:path';
import type { TestFocus, TestReport } from '../../ecosystems/common/runners/test-results.js';
import { gateEnvironment } from '../../ecosystems/environment.js';
import type { Repository } from '../../platform/git/repository.js';
import type { CommandOutcome } from '../../platform/process/command-outcome.js';
import { runCommand } from '../../platform/process/run-command.js';
import { repointPaths } from '../checkout/index.js';
import { TAIL_FILE } from '../journal/index.js';
import { type GateResult, testGateWithoutTests } from './gate-result.js';
import { type Gate, willRun } from './gates.js';
import { isIdleCommand } from './idle-command.js';
import { type Excuses, markBlameless } from './known-failures.js';
import { missingTool } from './missing-tool.js';
import { listNestedWorktrees } from './nested-worktrees.js';
import { type GateRun, readGateResult } from './read-gate-result.js';
import { runTests } from './run-tests.js';
import { expandTests, hasTestPlaceholder } from './test-placeholder.js';
import { allowForUninstalled } from './uninstalled.js';

/** Where and how one run's gate commands are run. */
export interface GateSite {
  /** The checkout that is judged. Commands and their output speak of its paths, wherever they run. */
  repository: Repository;
  /** Where in it commands run. */
  folder: string;
  /** The user's own checkout. */
  originRoot: string;
  /** A private folder outside the project. */
  scratchDir: string;
  /** The variables that hold a model's key, which a command does not get. */
  keyVariables: string[];
  excuses: Excuses;
  signal: AbortSignal;
  /** What `{{agent_specific_tests}}` stands for in a command. */
  listTests(this: void, command: string): Promise<string[]>;
  announce(this: void, text: string): Promise<void>;
  /** May learn of new secrets, which `mask` then knows. */
  maskOutput(this: void, outcome: CommandOutcome): Promise<string>;
  mask(this: void, text: string): string;
}

export interface GateOptions {
  /** Runs the command there, and not in the site's checkout. */
  side?: Repository;
  focus?: TestFocus;
  /** Added to the command's environment. */
  env?: Record<string, string>;
}

/** A gate's result, and what it was read from if a command ran. Only `result` is masked. */
export interface GateEvidence extends Partial<GateRun> {
  result: GateResult;
}

/** Runs a gate's command and reads its result. It records nothing. */
export async function runGateCommand(
  site: GateSite,
  configured: Gate,
  { side, focus, env }: GateOptions = {},
): Promise<GateEvidence> {
  const repository = side ?? site.repository;
  const cwd = repointPaths(site.folder, site.repository, repository);
  const gate = await fillInTests(configured, site.listTests);
  const isTest = gate.name === 'test';
  if (!willRun(gate) || (isTest && (await isIdleCommand(gate.command, cwd)))) {
    return { result: testGateWithoutTests(gate) };
  }
  await site.announce(`Gate ${gate.name}: ${gate.command}`);
  const command = {
    command: repointPaths(gate.command, site.repository, repository),
    cwd,
    env: { ...gateEnvironment(repository.env, site.keyVariables), SENTINEL_CHECKOUT: site.originRoot, ...env },
    timeoutMs: gate.timeoutSeconds * 1000,
    signal: site.signal,
    pidFile: path.join(site.scratchDir, 'command.pid'),
    tailFile: path.join(site.scratchDir, TAIL_FILE),
  };
  const foreign = await listNestedWorktrees(repository, [site.repository.root, site.originRoot]);
  const ran = isTest
    ? await runTests({
        ...command,
        root: repository.root,
        scratchDir: site.scratchDir,
        junitXml: gate.junitXml,
        focus,
        foreign,
      })
    : { outcome: await runCommand(command) };
  ran.outcome.output = repointPaths(ran.outcome.output, repository, site.repository);
  const gateRun: GateRun = { ...ran, missingTool: missingTool(ran.outcome) };
  // The result keeps only the end of the output. Masking comes first, or the cut could leave half a secret.
  const masked = { ...gateRun, outcome: { ...ran.outcome, output: await site.maskOutput(ran.outcome) } };
  noteMaskedNames(gateRun.report, site.mask);
  markBlameless(gateRun.report, site.excuses);
  const result = readGateResult(gate, masked, site.excuses, site.mask);
  return { ...gateRun, result: side ? result : await allowForUninstalled(result, gateRun, command) };
}

/** The gate with `{{agent_specific_tests}}` filled in. */
export async function fillInTests(gate: Gate, listTests: GateSite['listTests']): Promise<Gate> {
  if (!gate.command || !hasTestPlaceholder(gate.command)) return gate;
  return { ...gate, command: expandTests(gate.command, await listTests(gate.command)) };
}

/** Notes beside each name that holds a secret how it may be stored. The name stays, since a runner may be told it. */
function noteMaskedNames(report: TestReport | undefined, mask: GateSite['mask']): void {
  for (const each of [...(report?.tests ?? []), ...(report?.errors ?? [])]) {
    const id = 'id' in each ? each.id : each.name;
    const masked = { id: mask(id), name: mask(each.name) };
    if (masked.id !== id || masked.name !== each.name) each.masked = masked;
  }
}
