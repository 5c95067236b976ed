// What the steps of a dispatch need of their runs.
import type { Repository } from '../../platform/git/repository.js';
import type { CommandOutcome } from '../../platform/process/command-outcome.js';
import type { Gate, GateEvidence, GateOptions, KnownFailures } from '../gates/index.js';
import type { Journal } from '../journal/index.js';
import type { AgentWork, Assignment, RunRecord, RunRequest, StoredVerdict } from '../runs/index.js';

/** A run that moves into a worktree: an agent's, the merge queue's or a review's. */
export interface Worksite extends Journal {
  home: string;
  /** The user's own checkout. */
  origin: Repository;
  /** Where the run is now. `amend` moves it. */
  readonly repository: Repository;
  request: Pick<RunRequest, 'id' | 'runId' | 'workflowId' | 'folder' | 'config' | 'gates' | 'dispatch'>;
  /** The variables that hold a model's key, which `worktrees.setup` does not get. */
  keyVariables: string[];
  amend(changes: Partial<RunRequest>): Promise<void>;
  maskOutput(outcome: CommandOutcome): Promise<string>;
}

/** The child run of one unit. */
export interface UnitSite extends Worksite {
  request: RunRequest;
  record: RunRecord;
  assignment: Assignment;
  work: AgentWork;
  /** The folders whose disks the run writes to. */
  disks: string[];
  isOwnFile(this: void, file: string): boolean;
  /** What `sentinel context --task` would print. */
  buildContext(taskId: string): Promise<string>;
  /** As the dispatch has them now. An override adds to them. */
  readKnownFailures(): Promise<KnownFailures>;
  readMergeVerdict(): Promise<StoredVerdict | undefined>;
  /** The parent's notes, which all of its tasks share. */
  openDispatch(): Promise<Pick<Journal, 'folder' | 'keep' | 'recall'>>;
}

/** A unit's run, as the merge queue reads it. */
export interface Submitter extends Pick<Journal, 'folder' | 'recall'> {
  repository: Repository;
  request: RunRequest;
  record: RunRecord;
}

/** The parent run, which has a worktree of its own for merging. */
export interface MergeSite extends Worksite {
  request: RunRequest;
  record: RunRecord;
  worktree: string;
  /** Undefined once the unit's run has ended. */
  openSubmitter(unit: number): Promise<Submitter | undefined>;
}

/** The parent run, before any agent has started. */
export interface CheckSite extends Worksite {
  worktree: string;
  isOwnFile(this: void, file: string): boolean;
  /** Runs a gate in the worktree, or in `side`, and records nothing. */
  runGate(gate: Gate, options: GateOptions): Promise<GateEvidence>;
  /** These tests are red with no other suite beside them. */
  noteOldFailures(names: string[]): void;
}
