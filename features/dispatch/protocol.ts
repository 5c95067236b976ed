// What the workflows of `sentinel run` pass to each other.
import type { RunInput, RunRef } from '../runs/index.js';
import type { FinalResult } from '../verdict/index.js';
import type { Board } from './board.js';
import type { UnitSet } from './unit-set.js';

export interface UnitStep {
  taskId: string;
  /** The units that must land first. */
  needs: UnitSet;
  /** Units of one lane have the same gates, so they can be merged and tested together. */
  lane: number;
}

export interface DispatchInput extends RunRef {
  repository: string;
  units: UnitStep[];
  /** How many units may be under way at once, at an agent, a gate or the merge queue. */
  mostActive: number;
  searchable: boolean;
  /** Carried over when the workflow continues as new, and rebuilt when it is started again. */
  board?: Board;
}

export interface UnitInput {
  parent: RunRef & { workflowId: string };
  unit: number;
  worktree: number;
  /** Set when the task is started again after an upgrade, and begins at its pause. */
  isPaused?: boolean;
  searchable: boolean;
}

export interface AgentStep {
  taskId: string;
  type: string;
  maxRetries: number;
}

/** How a run of an agent ended. With no `failure` there is work to judge. */
export interface AgentResult {
  failure?: string;
  /** The run says nothing about the work, so it uses up no retry. */
  isFree?: boolean;
  /** Neither the agent nor any fallback can work. */
  isUnavailable?: boolean;
}

/** Tasks that have not started, and those that hold them up. */
export interface HeldTasks {
  tasks: string[];
  waitFor: string[];
}

/** What a unit had done when an upgrade stopped it. */
export interface UnitProgress {
  /** The task of the last agent run. */
  taskId: string;
  agentRuns: number;
  runsOnTask: number;
  escalations: number;
  /** Why the last agent run was not accepted. */
  failure?: string;
  isUnavailable?: boolean;
  landing?: { isOverride: boolean };
}

export interface UnitRun extends RunInput {
  agents: AgentStep[];
  progress?: UnitProgress;
}

export type UnitNews =
  | { unit: number; kind: 'working'; isRetry?: boolean }
  | { unit: number; kind: 'paused'; isUnavailable?: boolean }
  | { unit: number; kind: 'withdraw' }
  | { unit: number; kind: 'submit'; isOverride: boolean }
  /** `isSaved` means that the worktree holds nothing that git does not, so it can be used again. */
  | { unit: number; kind: 'ended'; finalResult: FinalResult; hasLanded: boolean; isSaved: boolean };

/** For a step that runs an agent or `worktrees.setup`. Those have limits of their own, and heartbeats show life. */
export const COMMAND_SECONDS = 14 * 24 * 3600;
