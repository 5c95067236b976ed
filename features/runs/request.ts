import type { Config } from '../../platform/config/schema.js';
import type { Tier } from '../../platform/config/tiers.js';
import type { Repository } from '../../platform/git/repository.js';
import type { ModelSettings } from '../../platform/models/model.js';
import type { Base } from '../checkout/index.js';
import type { Gate, KnownFailures } from '../gates/index.js';
import type { FileClaim, RunTask, Schedule } from '../plan/index.js';
import type { ReviewPlan } from '../review/index.js';
import type { Assignment, DispatchPlan } from './agent-work.js';

export const WORKTREE_ID = 'WORKTREE';
export const BASELINE_ID = 'BASELINE';

/** Everything that the CLI resolved for a run. It holds secrets and commands, so it stays in a private file. */
export interface RunRequest {
  format_version: 1;
  runId: string;
  workflowId: string;
  /** The build whose workflow code runs it. A worker of any other starts it again. */
  buildId?: string;
  /** A task's id, a wave's, or `WORKTREE`. */
  id: string;
  /** The id that the caller asked for, when that was a sentinel entry of the plan. */
  sentinelId?: string;
  /** The coding client whose hook began the run. */
  client?: string;
  startedAt: string;
  /** The checkout that is judged. */
  repository: Repository;
  /** The user's checkout, where the reports go, when `repository` is a worktree of sentinel's. */
  origin?: Repository;
  /** Where gate commands run. */
  folder: string;
  config: Config;
  gates: Gate[];
  /** The base's gates that this change's config switches off or replaces. */
  loosenedGates?: Gate[];
  /** What `{{agent_specific_tests}}` stands for. Unset, it is the tests related to the work. */
  tests?: string[];
  /** Why nothing is checked, when that is so. */
  exemption?: string;
  /** Set when the gates are those from before an agent began, so that it may not edit what they run. */
  isPinned?: boolean;
  /** The tree on which the agent began, where that is not the base. Earlier edits to the gates are not its own. */
  pinnedTree?: string;
  /** Such an edit is then a warning. A pull request has a reviewer, and no other way to change a build file. */
  mayEditGates?: boolean;
  tiers: Tier[];
  /** The models that the review gate tries, in order. */
  reviewers: ModelSettings[];
  base: Base;
  /** The tasks that this run judges. */
  tasks: RunTask[];
  /** Tasks whose own run is still to come. Files that only they name are theirs. */
  otherTasks: FileClaim[];
  /** Files of deferred tasks. Tests in them are meant to be red for now. */
  deferredFiles: string[];
  schedule: Schedule;
  /** Absolute. */
  taskFile?: string;
  /** The task file and the log, relative to the repository. */
  ownFiles: string[];
  knownFailures: KnownFailures;
  checkpoint: boolean;
  /** Set for the parent of `sentinel run`, and for each of its children. */
  dispatch?: DispatchPlan;
  /** Set for a child of `sentinel run`. */
  child?: { parent: { id: string; runId: string }; unit: number; assignment: Assignment };
  /** Set for `sentinel review`. */
  review?: ReviewPlan;
}
