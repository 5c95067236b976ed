// What the dashboard's server sends to its page.
import type { TierName } from '../../../platform/config/tier-levels.js';
import type { ProgressEvent } from '../../journal/index.js';
import type { Pattern, ReviewReport } from '../../review/index.js';
import type { Decision } from '../../runs/index.js';
import type { Fault, FinalResult } from '../../verdict/index.js';
import type { Manifest } from '../manifest.js';
import type { ProofLevel, Stall, Standing, State } from '../wording/states.js';

/** The page logs in with the link's key in this header, and from then on sends the token that it got. */
export const TOKEN_HEADER = 'X-Sentinel-Token';

export type RunKey = Pick<Manifest, 'task_id' | 'run_id'>;

/** What every line of the list has. One row is held in memory for every run. */
interface Listed extends RunKey, Pick<Manifest, 'timestamp' | 'reason'> {
  standing: Standing;
  title?: string;
  /** What a search looks through besides, in lower case. It stays on the server. */
  keywords?: string;
  /** What a running run is doing, or why it is doing nothing. */
  step?: string;
  stall?: Stall;
}

/** An agent said that it was done, and that was judged. */
export interface Done {
  agent: string | null;
  /** Null when it was true. */
  fault: Fault | null;
}

export interface RunRow
  extends
    Listed,
    Pick<Manifest, 'verified_with' | 'tasks' | 'started_at' | 'duration_seconds' | 'tree' | 'not_started'>,
    Pick<Manifest, 'result' | 'final_result' | 'cost_usd'> {
  kind: 'run';
  /** Set for `sentinel run` as a whole, whose tasks have runs of their own. */
  is_dispatch: boolean;
  attempts: number;
  agent_runs: number;
  /** The last that called a fixer. */
  last_tier: TierName | null;
  holds_repair: boolean;
  proof_level: ProofLevel;
  /** The proof gate's line. */
  evidence: string | null;
  dones: Done[];
  /** Set once pending tasks were told of the repair. */
  cascade: { exceeded: string[]; affected_tasks: string[] } | null;
}

export interface ReviewRow extends Listed {
  kind: 'review';
  final_result: ReviewReport['final_result'] | 'RUNNING';
  started_at: string;
  tickets: number;
  cost_usd: number;
}

/** Its `timestamp` is when the file was last written. */
export interface DamagedRow extends Listed {
  kind: 'damaged';
  final_result: 'DAMAGED';
  file: string;
}

export type Row = RunRow | ReviewRow | DamagedRow;

export interface PlanTask {
  id: string;
  title: string;
  is_ticked: boolean;
  state: State;
  run: RunKey | null;
  /** Its evidence, what its run is doing, or why that ended as it did. */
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

/** What approving a cascade does, by the config that its run began with. */
export interface CascadeTerms {
  writes_notes: boolean;
  rearranges_plan: boolean;
  commits: boolean;
}

export interface Pause {
  manifest: Manifest;
  title: string | null;
  /** Null when the run is not open in this home, and so cannot be answered. */
  terms: CascadeTerms | null;
}

export interface Overview {
  /** The longest wait first. */
  decisions: Pause[];
  running: (RunRow | ReviewRow)[];
  recent: Row[];
  waves: PlanWave[];
  total_runs: number;
  damaged_runs: number;
  /** What is wrong with the config, the task file or the plan. */
  problems: string[];
}

export const RUN_FILTERS = ['all', 'open', 'passed', 'failed', 'reviews', 'damaged'] as const;
export type RunFilter = (typeof RUN_FILTERS)[number];

export interface RunList {
  rows: Row[];
  total: number;
  page: number;
  pages: number;
}

/** Where a running run is. */
export interface Activity {
  /** What has begun and not ended. Null between two steps. */
  step: ProgressEvent | null;
  /** The end of what its command has printed. */
  output: string;
  stall: Stall | null;
}

/** What the page of a run and that of a review both show. */
export interface Course {
  /** Null unless it is running. */
  activity: Activity | null;
  progress: ProgressEvent[];
  logs: string[];
}

export interface RunDetail extends Pause, Course {
  /** Null unless this home's own Temporal server is up. */
  workflow_url: string | null;
  /** Whether `sentinel undo` would take back this run's repair. */
  is_undoable: boolean;
  /** The tasks of a wave or a dispatch. */
  members: Row[];
  other_runs: Row[];
}

export interface ReviewDetail extends Course {
  row: ReviewRow;
  report: ReviewReport | null;
}

/** Some files of a diff. */
export interface Patch {
  text: string;
  /** In the whole diff. */
  files: number;
  pages: number;
  /** The files of this page of which only the beginning is given. */
  cut: string[];
  /** Where the whole diff is: a file, or a command that prints it. */
  source: string;
  /** Why there is no diff to show. */
  problem?: string;
}

export interface Log {
  text: string;
  file: string;
  is_cut: boolean;
}

export const PERIODS = ['day', 'month', 'year'] as const;
export type Period = (typeof PERIODS)[number];

export interface Tally {
  passed: number;
  failed: number;
  unverified: number;
  dones: number;
  false_dones: number;
  /** Runs that called a fixer, by the last tier that they reached. */
  tiers: Partial<Record<TierName, number>>;
  run_cost_usd: number;
  review_cost_usd: number;
}

export interface AgentRecord {
  agent: string | null;
  dones: number;
  faults: Partial<Record<Fault, number>>;
}

export interface Trends {
  buckets: (Tally & { start: string })[];
  total: Tally;
  /** The busiest first. */
  agents: AgentRecord[];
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

/** Where a run stands after an action. */
export interface Reply {
  final_result: FinalResult | ReviewRow['final_result'];
}
