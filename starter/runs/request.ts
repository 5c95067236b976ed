import { randomBytes } from 'node:crypto';
import { findBase } from '../../adapters/git/find-base.js';
import { takeSnapshot } from '../../adapters/git/snapshot.js';
import { readKnownFailures } from '../../adapters/store/known-failures.js';
import { TASK_GATES, willRun } from '../../core/config/gates.js';
import { fixerName } from '../../core/config/tiers.js';
import { UserError } from '../../core/errors.js';
import { ownFileMatcher } from '../../core/own-files.js';
import { runFolder, safeName } from '../../core/report/folders.js';
import type { RunInput } from '../../core/run/protocol.js';
import { newRecord, type RunRecord } from '../../core/run/record.js';
import { activeTasks, type Base, isGroup, membersOf, type RunRequest } from '../../core/run/request.js';
import { warn } from '../output.js';
import type { Project } from '../project.js';
import { resolveCommands, resolveFixers } from './commands.js';
import type { Subject } from './subject.js';

export interface RequestOptions {
  base?: string;
  mode?: RunRequest['config']['mode'];
  checkpoint?: boolean;
}

/** A run that has been worked out and has yet to start. */
export interface Draft {
  request: RunRequest;
  record: RunRecord;
}

export async function draftRun(project: Project, subject: Subject, options: RequestOptions): Promise<Draft> {
  const { repository } = project;
  refuseNesting(project);
  const { settings, state: _state, ...about } = subject;
  const names = isGroup(subject) ? [...TASK_GATES, 'integration' as const] : TASK_GATES;
  const [{ base, tree }, commands, fixers, knownFailures] = await Promise.all([
    locateChange(project, subject, options.base),
    resolveCommands(project, {
      nodeId: subject.id,
      taskIds: activeTasks(subject).map(({ id }) => id),
      settings,
      names,
    }),
    resolveFixers(project, settings),
    readKnownFailures(repository),
  ]);
  fixers.warnings.forEach(warn);
  const now = new Date();
  const runId = newRunId(now);
  const request: RunRequest = {
    format_version: 1,
    runId,
    workflowId: workflowIdOf(subject.id, runId),
    startedAt: now.toISOString(),
    ...about,
    ...commands,
    repository: { ...repository, env: { ...repository.env } },
    config: { ...project.config, mode: options.mode ?? project.config.mode },
    tiers: fixers.tiers,
    base,
    knownFailures,
    checkpoint: options.checkpoint ?? false,
  };
  return { request, record: { ...newRecord(tree), warnings: [...project.warnings, ...fixers.warnings] } };
}

/** The working tree as a snapshot, and the base that the subject's change is measured from. */
export async function locateChange(
  { repository }: Project,
  subject: Subject,
  flag?: string,
): Promise<{ base: Base; tree: string }> {
  const tree = await takeSnapshot(repository);
  const taskIds = [...new Set([subject.id, ...subject.tasks.map(({ id }) => id)])];
  const isOwnFile = ownFileMatcher(subject.ownFiles);
  return { tree, base: await findBase({ repository, state: subject.state, flag, taskIds, tree, isOwnFile }) };
}

/** The part of a request that the workflow needs in order to decide. */
export function inputOf(request: RunRequest, searchable: boolean): RunInput {
  const { id, runId, gates, tiers } = request;
  const models = tiers.filter(({ fixer }) => fixer.provider !== 'command');
  return {
    runId,
    taskId: id,
    repository: request.repository.root,
    reportFolder: runFolder(id, runId),
    // A test gate with no command still has its say: it is why the work cannot be verified.
    gates: gates
      .filter((gate) => (gate.name === 'test' ? gate.enabled : willRun(gate)))
      .map(({ name, timeoutSeconds }) => ({ name, timeoutSeconds })),
    tiers: tiers.map((tier) => {
      const { name, level, required, maxIterations, timeoutSeconds } = tier;
      return {
        name,
        level,
        fixer: fixerName(tier.fixer),
        asksModel: models.includes(tier),
        required,
        maxIterations,
        timeoutSeconds,
      };
    }),
    challengeTimeoutSeconds: Math.max(0, ...models.map(({ timeoutSeconds }) => timeoutSeconds)),
    humanGated: request.config.mode === 'human-gated',
    checkpoint: request.checkpoint,
    skip: request.tasks.length > 0 && activeTasks(request).length === 0 ? 'DEFERRED' : undefined,
    members: membersOf(request).map((task) => ({ taskId: task.id, workflowId: workflowIdOf(task.id, runId) })),
    searchable,
  };
}

/** Ids sort by time. */
export function newRunId(now: Date): string {
  return `${now.toISOString().replace(/[-:.]/g, '')}-${randomBytes(3).toString('hex')}`;
}

/** A gate or a fixer that called sentinel on its own checkout would wait for ever for the run that is waiting for it. */
export function refuseNesting({ root }: Pick<Project, 'root'>): void {
  if (process.env.SENTINEL_CHECKOUT === root) {
    throw new UserError('This command cannot be used from a gate or a fixer of a run on the same checkout.');
  }
}

function workflowIdOf(taskId: string, runId: string): string {
  return `${safeName(taskId).slice(0, 100)}-${runId}`;
}
