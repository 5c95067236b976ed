// The types of `sentinel run`: one parent run for the plan, and a child run in a worktree for each unit of work.
import type { AgentProgram } from '../../platform/config/agent-programs.js';
import type { Agent } from '../../platform/config/agents.js';
import type { Gate } from '../gates/index.js';
import type { RunTask } from '../plan/index.js';
import type { Fault } from '../verdict/index.js';
import type { AgentSpend } from './agent-spend.js';

/** One worktree and one promotion. It is one task, unless deferred tasks lead up to that one. */
export interface Assignment {
  /** The task that is verified, which is the last of `tasks`. */
  id: string;
  tasks: (RunTask & { title: string; agent: Agent & AgentProgram & { fallbacks?: AgentProgram[] } })[];
  gates: Gate[];
  tests?: string[];
  exemption?: string;
  /** Set when the task that completes this one is not part of the run. */
  deferredTo?: string;
}

/** What the parent's request adds. Everything in it is pinned before any agent begins. */
export interface DispatchPlan {
  /** Undefined on a detached HEAD. */
  branch?: string;
  /** Set by `--onto`: the work lands on `branch` alone, and the user's checkout stays as it is. */
  isOnto?: boolean;
  /** Where gate commands run, relative to the repository. */
  folder: string;
  agentSlots: number;
  gateSlots: number;
  /** The project's instructions for agents. */
  rules: string;
}

/** A run is `unjudged` until its work has passed in the merge queue too, and stays so if no gate ever sees it alone. */
export type AgentRunOutcome =
  | 'passed'
  | 'unjudged'
  | 'failed'
  | 'timed_out'
  | 'empty'
  | 'conflict'
  | 'red_merge'
  | 'interrupted'
  | 'crashed'
  | 'unavailable';

export interface AgentRun {
  /** Counted from 1 across the unit. */
  number: number;
  task: string;
  outcome: AgentRunOutcome;
  why: string;
  duration_seconds: number;
  /** The preset, type or fallback that ran. Absent when none was started. */
  agent?: string;
  /** For the outcome `failed`: what was wrong with the work, or null when it could not be verified. */
  fault?: Fault | null;
  /** The agent's own last lines, when it ended in an error. */
  error?: string;
  spend?: AgentSpend;
}

/** An agent that cannot work, such as one at its usage limit. */
export interface Unavailability {
  agent: string;
  /** The evidence. */
  why: string;
  /** Its own last lines. */
  error: string;
  /** The keys in the caller's environment that it was not given. */
  withheld_keys: string[];
}

/** What a child run has done, as its manifest shows it. */
export interface AgentWork {
  type: string;
  worktree: string;
  /** The commit that the worktree is based on. */
  head?: string;
  /** The work as one commit on `head`. */
  commit?: string;
  /** Holds `commit` until the work is promoted. */
  branch?: string;
  runs: AgentRun[];
  /** Of all its runs. */
  spend?: AgentSpend;
  /** Set while the task waits because neither its agent nor any fallback can work. */
  unavailable?: Unavailability[];
  /** The commit with which the work landed. */
  promoted?: string;
  /** What was failing when a person approved the work all the same. */
  override?: { at: string; reason: string; failures: string[] };
}

/** What the merge queue makes of a submission. */
export interface MergeVerdict {
  kind: 'landed' | 'conflict' | 'red' | 'obstructed' | 'withdrawn';
  reason: string;
  /** Set when approved work landed although it failed, alone or once merged. */
  isOverride?: boolean;
}

/** The same as the queue's activities store it, with what is too long for a workflow's history. */
export interface StoredVerdict extends MergeVerdict {
  output?: string;
  commit?: string;
  failures?: string[];
}

export function childRunId(parentRunId: string, unit: number): string {
  return `${parentRunId}-${unit + 1}`;
}
