// What the dashboard's server sends to its page.
import type { TierName } from '../../../platform/config/tier-levels.js';
import type { ProgressEvent } from '../../journal/index.js';
import type { Pattern } from '../../review/index.js';
import type { Decision } from '../../runs/index.js';
import type { FinalResult } from '../../verdict/index.js';
import type { Manifest } from '../manifest.js';

/** The page logs in with the link's key in this header, and from then on sends the token that it got. */
export const TOKEN_HEADER = 'X-Sentinel-Token';

export type RunKey = Pick<Manifest, 'task_id' | 'run_id'>;

/** As much of a manifest as lists and charts need. One is held in memory for every run. */
export interface RunRow
  extends
    RunKey,
    Pick<Manifest, 'verified_with' | 'tasks' | 'started_at' | 'timestamp' | 'duration_seconds'>,
    Pick<Manifest, 'result' | 'final_result' | 'reason' | 'cost_usd'> {
  /** Set for `sentinel run` as a whole, whose tasks have runs of their own. */
  is_dispatch: boolean;
  attempts: number;
  agent_runs: number;
  last_tier: TierName | null;
  /** Set once pending tasks were told of the repair. */
  cascade: { exceeded: string[]; affected_tasks: string[] } | null;
  /** What a running run is doing. */
  step?: string;
}

export interface DamagedRow extends RunKey {
  file: string;
  /** When the file was last written. */
  timestamp: string;
  final_result: 'DAMAGED';
  reason: string;
}

export type Row = RunRow | DamagedRow;

/** `UNVERIFIED` is a ticked task that has no run. */
export type TaskState = FinalResult | 'DAMAGED' | 'PENDING' | 'QUEUED' | 'UNVERIFIED';

export interface PlanTask {
  id: string;
  title: string;
  state: TaskState;
  run: RunKey | null;
  /** What its run is doing, or why it ended as it did. */
  note: string;
}

export interface PlanWave {
  id: number;
  tasks: PlanTask[];
}

/** What the frame around every view shows. */
export interface Session {
  project: string;
  waiting: number;
}

export interface Overview {
  /** The longest wait first. */
  decisions: { manifest: Manifest; title: string | null }[];
  running: RunRow[];
  recent: Row[];
  waves: PlanWave[];
  total_runs: number;
  damaged_runs: number;
  /** What is wrong with the config, the task file or the plan. */
  problems: string[];
}

export const RUN_FILTERS = ['all', 'open', 'passed', 'failed', 'damaged'] as const;
export type RunFilter = (typeof RUN_FILTERS)[number];

export interface RunList {
  rows: Row[];
  total: number;
  page: number;
  pages: number;
}

export interface RunDetail {
  manifest: Manifest;
  title: string | null;
  /** Null unless this home's own Temporal server is up. */
  workflow_url: string | null;
  progress: ProgressEvent[];
  /** The tasks of a wave or a dispatch. */
  members: Row[];
  other_runs: Row[];
}

export interface Patch {
  text: string;
  /** Where the whole and exact patch is, relative to the repository. */
  file: string;
  is_cut: boolean;
}

export const PERIODS = ['day', 'month', 'year'] as const;
export type Period = (typeof PERIODS)[number];

export interface Tally {
  passed: number;
  failed: number;
  unverified: number;
  /** Runs that called a fixer, by the last tier that they reached. */
  tiers: Partial<Record<TierName, number>>;
  run_cost_usd: number;
  review_cost_usd: number;
}

export interface Trends {
  buckets: (Tally & { start: string })[];
  total: Tally;
  /** The newest of the period's `cascade_count`. */
  cascades: RunRow[];
  cascade_count: number;
}

export interface Patterns {
  patterns: Pick<Pattern, 'id' | 'description' | 'category' | 'occurrences' | 'files' | 'last_seen' | 'status'>[];
  problem: string | null;
}

export interface SignalRequest extends RunKey {
  decision: Decision;
  /** Of the manifest that the person saw, so that an answer never lands on a later pause. */
  timestamp: string;
}

export interface SignalReply {
  final_result: FinalResult;
}
