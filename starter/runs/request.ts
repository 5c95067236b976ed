import { randomBytes } from 'node:crypto';
import { type Base, findBase, ownFileMatcher, takeWholeSnapshot } from '../../features/checkout/index.js';
import { readKnownFailures } from '../../features/gates/index.js';
import { activeTasks, isGroup } from '../../features/plan/index.js';
import { makeWorkflowId, newRecord, type RunRecord, type RunRequest } from '../../features/runs/index.js';
import { isKnownAgentType } from '../../platform/config/agents.js';
import { rankReviewModels } from '../../platform/config/tiers.js';
import { UserError } from '../../platform/errors.js';
import { refuseManyTasks } from '../../platform/limits.js';
import { warn } from '../output.js';
import type { Project } from '../project.js';
import { holdToBaseConfig } from './base-config.js';
import { resolveCommands, resolveFixers, type Workplace } from './commands.js';
import type { Subject } from './subject.js';

export interface RequestOptions {
  base?: string;
  mode?: RunRequest['config']['mode'];
  checkpoint?: boolean;
  /** Lets a change loosen the config without being held to the base's. */
  trustConfig?: boolean;
  /** Set when an agent's work is gated. Mending it is then the agent's job, so there is no ladder. */
  agent?: { type?: string };
  /** In place of what would be detected now. */
  workplace?: Workplace;
}

/** A run that has been worked out and has yet to start. */
export interface Draft {
  request: RunRequest;
  record: RunRecord;
}

export async function draftRun(project: Project, subject: Subject, options: RequestOptions): Promise<Draft> {
  const { repository } = project;
  refuseNesting(project);
  refuseManyTasks(subject.tasks.length, 'Split the wave into phases.');
  const { settings, state: _state, ...about } = subject;
  const { agent } = options;
  const query = {
    nodeId: subject.id,
    taskIds: activeTasks(subject).map(({ id }) => id),
    settings,
    agent,
    isGroup: isGroup(subject),
  };
  const [{ base, tree }, commands, fixers, knownFailures] = await Promise.all([
    locateChange(project, subject, options.base),
    resolveCommands(project, query, options.workplace),
    resolveFixers(project, settings),
    readKnownFailures(repository),
  ]);
  fixers.warnings.forEach(warn);
  const now = new Date();
  const runId = newRunId(now);
  const request: RunRequest = {
    format_version: 1,
    runId,
    workflowId: makeWorkflowId(subject.id, runId),
    startedAt: now.toISOString(),
    ...about,
    ...commands,
    repository: { ...repository, env: { ...repository.env } },
    config: { ...project.config, mode: options.mode ?? project.config.mode },
    tiers: agent ? [] : fixers.tiers,
    reviewers: rankReviewModels(fixers.tiers),
    base,
    knownFailures,
    checkpoint: options.checkpoint ?? false,
  };
  if (!options.trustConfig) Object.assign(request, await holdToBaseConfig(project, query, request, tree));
  return { request, record: { ...newRecord(tree), warnings: [...project.warnings, ...fixers.warnings] } };
}

/** The working tree as a snapshot, and the base that the subject's change is measured from. */
export async function locateChange(
  { repository }: Project,
  subject: Subject,
  flag?: string,
): Promise<{ base: Base; tree: string }> {
  const tree = await takeWholeSnapshot(repository);
  const taskIds = [...new Set([subject.id, ...subject.tasks.map(({ id }) => id)])];
  const isOwnFile = ownFileMatcher(subject.ownFiles);
  return { tree, base: await findBase({ repository, state: subject.state, flag, taskIds, tree, isOwnFile }) };
}

export function warnOfUnknownAgentType({ config }: Project, type: string | undefined): void {
  if (type !== undefined && !isKnownAgentType(config, type))
    warn(`agents.${type} is not configured, so agents.default applies.`);
}

/** Ids sort by time. */
export function newRunId(now: Date): string {
  return `${now.toISOString().replace(/[-:.]/g, '')}-${randomBytes(3).toString('hex')}`;
}

/** A gate or a fixer that called sentinel on its own checkout would wait for ever for the run that is waiting for it. */
export function refuseNesting({ root }: Pick<Project, 'root'>): void {
  if (process.env.SENTINEL_CHECKOUT === root) {
    throw new UserError(
      'This command cannot be used by a gate, a fixer or an agent that sentinel runs on this checkout.',
    );
  }
}
