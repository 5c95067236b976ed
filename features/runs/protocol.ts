// What crosses Temporal between the CLI and a workflow. History stores it readable, so it holds names and numbers only.
import type { TierName } from '../../platform/config/tiers.js';
import type { GateName } from '../gates/index.js';
import type { FinalResult } from '../verdict/index.js';

export const DECISIONS = ['approve', 'review', 'halt', 'retry'] as const;
export type Decision = (typeof DECISIONS)[number];

/** How often an activity is tried before its failure counts. */
export const MAX_TRIES = 5;

export interface RunRef {
  runId: string;
}

export interface GateStep {
  name: GateName;
  timeoutSeconds: number;
}

export interface TierStep {
  name: TierName;
  level: number;
  fixer: string;
  /** False for a command, which edits files by itself. */
  asksModel: boolean;
  required: boolean;
  maxIterations: number;
  timeoutSeconds: number;
}

export interface RunInput extends RunRef {
  taskId: string;
  /** Where the manifest and the patch are written, relative to the repository. */
  reportFolder: string;
  repository: string;
  gates: GateStep[];
  tiers: TierStep[];
  challengeTimeoutSeconds: number;
  /** Whether single edits are tried once a model has missed. */
  singleEdits: boolean;
  humanGated: boolean;
  checkpoint: boolean;
  /** Set when the run is only to record that it checked nothing. */
  skip?: 'DEFERRED' | 'SKIPPED';
  /** The tasks that get a child run and a manifest of their own. */
  members: { taskId: string; workflowId: string }[];
  /** Set when the run is started again after an upgrade, and begins at its pause. */
  isPaused?: boolean;
  /** False on a cluster that lacks sentinel's search attributes. */
  searchable: boolean;
}

export interface RunResult {
  finalResult: FinalResult;
}

export interface ReviewInput extends RunRef {
  commits: number;
  ranges: number;
  gateSeconds: number;
  /** Whether tickets are written as they are found. */
  now: boolean;
  /** The commit to go on from, once the workflow has continued as new. */
  next?: number;
}

/** Steps of one kind, such as `merge.stage` and `merge.promote`, share an activity type. */
export function nameActivityType(step: string): string {
  return step.replace(/\..*/, '');
}
