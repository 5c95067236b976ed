import type { Mode } from '../../platform/config/schema.js';
import type { TierName } from '../../platform/config/tiers.js';
import type { SkippedFile } from '../../platform/files/source.js';
import type { FileStat } from '../../platform/git/edit.js';
import type { Base } from '../checkout/index.js';
import type { GateResult } from '../gates/index.js';
import type { Proof } from '../proof/index.js';
import type { Caller, InterfaceChange, Radius } from '../radius/index.js';
import type { AttemptOutcome, Challenge, TierEnd } from '../repair/index.js';
import type { AgentWork, RunRecord } from '../runs/index.js';
import type { ChangeScan } from '../scan/index.js';
import type { FinalResult } from '../verdict/index.js';

export const MANIFEST_FORMAT = 1;

export interface Tokens {
  input: number;
  output: number;
}

/** Tiers 1 and 2 are always there, even when the ladder has neither. */
export type ByTier<Value> = Record<'tier1' | 'tier2', Value> & Partial<Record<TierName, Value>>;

export interface TierReport {
  provider: string | null;
  model: string | null;
  iterations: number;
  result: TierEnd['result'] | 'PASSED' | 'EXHAUSTED' | 'NOT_RUN' | 'DISABLED' | 'INTERRUPTED';
  reason: string | null;
  duration_seconds: number;
  tokens: Tokens;
  cost_usd: number;
}

export interface AttemptReport {
  number: number;
  tier: TierName;
  outcome: AttemptOutcome;
  why: string;
  fix_reason: string | null;
  files: FileStat[];
  dropped_edits: string[];
  /** The functions and constants whose edits were dropped, since no failing test runs them. */
  unvouched_edits?: string[];
  /** Set when sentinel found the edit itself, with no model. It is no iteration of its tier. */
  single_edit?: boolean;
  /** Files that may still hold its edits, since someone else wrote to them before it could be taken back. */
  left_in?: string[];
  /** The attempt's patch, relative to the repository. */
  patch: string | null;
  ref: string | null;
  challenge: Challenge | null;
  duration_seconds: number;
  tokens: Tokens;
  cost_usd: number;
}

/** The record of a run; docs/reference/manifest.md describes each field. Fields may be added, never changed or removed. */
export interface Manifest {
  format_version: number;
  task_id: string;
  /** The task's title when the run began. */
  title?: string;
  /** The coding client whose hook began the run. */
  client?: string;
  sentinel_id: string | null;
  run_id: string;
  workflow_id: string | null;
  /** The wave or the task whose run judged this task, when it had no gates of its own. */
  verified_with: string | null;
  tasks: string[];
  started_at: string;
  timestamp: string;
  duration_seconds: number;
  result: 'PASS' | 'FAIL' | 'SKIP' | 'ERROR' | null;
  final_result: FinalResult;
  exit_code: number | null;
  reason: string;
  base: Base | null;
  tree: string | null;
  task_change: {
    files: string[];
    /** Added and removed, in those files. Absent from a manifest of the first release. */
    lines?: number;
    left_to_other_tasks: ChangeScan['leftToOthers'];
    config_files: string[];
    breaking_changes: InterfaceChange[];
  };
  placeholder_scan: { violations: number; files_scanned: number; skipped: SkippedFile[] };
  findings: ChangeScan['findings'];
  ignored_findings: ChangeScan['ignored'];
  gates: GateResult[];
  /** Null when the proof gate did not run. Absent from a manifest of the first release. */
  proof?: Proof | null;
  tier_used: number;
  iterations: ByTier<number>;
  tiers: ByTier<TierReport>;
  attempts: AttemptReport[];
  tokens: Tokens;
  cost_usd: number;
  files_changed: FileStat[];
  total_lines_changed: number;
  interface_changes: InterfaceChange[];
  interfaces_not_checked: SkippedFile[];
  callers: Caller[];
  tests_fixed: string[];
  tests_still_failing: string[];
  known_failures: string[];
  fix_reason: string;
  change_radius: Radius | null;
  scope_verdict: 'NONE' | 'MINOR' | 'MAJOR';
  cascade_required: boolean;
  plan_update_required: boolean;
  cascade: {
    triggered: boolean;
    mode: Mode;
    affected_tasks: string[];
    annotated_tasks: string[];
    re_orchestrated: boolean;
  };
  /** While a cascade waits for approval: what it would do to the task file, as a diff. */
  cascade_preview: string | null;
  /** For a task of `sentinel run`. */
  agent: AgentWork | null;
  /** For `sentinel run` as a whole: the run of each of its tasks. */
  children: Record<string, string> | null;
  /** For `sentinel run` as a whole, when it waits or has ended: by each task that has not started, those that hold it up. */
  not_started?: Record<string, string[]>;
  /** The branch of `sentinel run --onto`. */
  onto?: string;
  checkpoint: RunRecord['checkpoint'] | null;
  /** When `sentinel undo` took the repair back. */
  undone_at: string | null;
  warnings: string[];
}
