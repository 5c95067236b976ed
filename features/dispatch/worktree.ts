// Moves a run into a worktree, and makes that ready for its agent or its gates.
import path from 'node:path';
import { fixerEnvironment, gateEnvironment } from '../../ecosystems/environment.js';
import { UserError } from '../../platform/errors.js';
import { keepAlive } from '../../platform/git/own-refs.js';
import { findCommit } from '../../platform/git/repository.js';
import { diffTrees, overlayTree } from '../../platform/git/trees.js';
import { describeEnding, succeeded } from '../../platform/process/command-outcome.js';
import { runCommand } from '../../platform/process/run-command.js';
import { bringAlong, listIgnored, readWorktreeInclude, resetWorktree, takeSnapshot } from '../checkout/index.js';
import { detectCommands } from '../gates/index.js';
import { TAIL_FILE } from '../journal/index.js';
import type { DispatchPlan } from '../runs/index.js';
import type { Worksite } from './sites.js';

export interface SetupFailure {
  reason: string;
  output: string;
}

/** Outside the repository, so that no tool finds the main checkout's files by looking upwards, or the reverse. */
export function worktreesFolder(home: string, dispatchRunId: string): string {
  return path.join(home, 'worktrees', dispatchRunId);
}

export function requireDispatchPlan({ request }: Pick<Worksite, 'request'>): DispatchPlan {
  if (!request.dispatch) throw new UserError(`${request.id} is not a run of agents.`);
  return request.dispatch;
}

/** Where the branch that the work is promoted to stands now. */
export async function targetHead(run: Worksite): Promise<string> {
  const { branch } = requireDispatchPlan(run);
  const head = await findCommit(run.origin, branch === undefined ? 'HEAD' : `refs/heads/${branch}`);
  if (!head) throw new UserError(`The branch ${branch} no longer exists.`);
  return head;
}

export async function enterWorktree(run: Worksite, folder: string, head: string): Promise<void> {
  const repository = await resetWorktree(run.origin, folder, head);
  await run.amend({ repository, folder: path.join(repository.root, requireDispatchPlan(run).folder) });
}

/** Brings the ignored files along and runs `setup`. What that changes joins the base, so it is nobody's work. */
export async function furnishWorktree(run: Worksite, head: string): Promise<SetupFailure | undefined> {
  const { request, repository, origin } = run;
  const { setup, copy, timeout_seconds: timeoutSeconds } = request.config.worktrees;
  await run.amend({ base: { rev: head, source: 'task_start' } });
  try {
    const patterns = [...(await readWorktreeInclude(origin)), ...copy];
    await bringAlong(origin, repository, { patterns, dependencies: setup === undefined });
  } catch (error) {
    // The work may have taken a rule out of .gitignore, and then it is the agent's to put back.
    if (error instanceof UserError) return { reason: error.message, output: '' };
    throw error;
  }
  await noteIgnored(run);
  if (setup === undefined) return undefined;

  await run.report('working', `Setting up the worktree: ${setup}`);
  const before = await takeSnapshot(repository);
  const outcome = await runCommand({
    command: setup,
    cwd: request.folder,
    env: { ...gateEnvironment(fixerEnvironment(repository.env), run.keyVariables), SENTINEL_CHECKOUT: origin.root },
    timeoutMs: timeoutSeconds * 1000,
    signal: run.signal,
    pidFile: path.join(run.folder, 'command.pid'),
    tailFile: path.join(run.folder, TAIL_FILE),
  });
  const output = await run.maskOutput(outcome);
  await run.publish('setup.log', output);
  await noteIgnored(run);
  const made = await diffTrees(repository, before, await takeSnapshot(repository));
  if (made.length > 0) {
    const rev = await overlayTree(repository, head, made, 'after');
    await keepAlive(repository, { [`runs/${request.runId}/base`]: rev });
    await run.amend({ base: { rev, source: 'task_start' } });
  }
  return succeeded(outcome) ? undefined : { reason: `worktrees.setup ${describeEnding(outcome.ending)}.`, output };
}

/** What is ignored before the agent begins, a copied `.env` for one, is never its work, whatever it does to .gitignore. */
async function noteIgnored(run: Worksite): Promise<void> {
  const earlier = (await run.recall<string[]>('ignored')) ?? [];
  await run.keep('ignored', [...new Set([...earlier, ...(await listIgnored(run.repository))])]);
}

/** A project that had no tests when the gates were pinned may have some now. */
export async function detectMissingTests(run: Worksite): Promise<void> {
  const { gates, folder } = run.request;
  if (!gates.some(({ name, enabled, command }) => name === 'test' && enabled && command === undefined)) return;
  const { test } = await detectCommands(folder, run.repository.env);
  await run.amend({ gates: gates.map((gate) => (gate.name === 'test' ? { ...gate, command: test } : gate)) });
}
