import type { Excuses } from '../gates/index.js';
import type { ProofOutcome } from '../proof/index.js';
import type { CascadeState, Reach } from '../radius/index.js';
import type { RepairRecord } from '../repair/index.js';
import type { ReviewTally } from '../review/index.js';
import type { AgentWork } from './agent-work.js';

/** What a run has seen and done so far. Activities add to it, and the manifest is drawn from it. */
export interface RunRecord extends RepairRecord {
  /** What earlier steps have learnt to mask. */
  secrets?: string[];
  isSearchedForSecrets?: boolean;
  format_version: 1;
  paused: boolean;

  /** `tree` with whatever the gates left behind. */
  treeAfterGates?: string;

  /** The files that have changed under the gates once already. */
  movedFiles?: string[];
  /** HEAD when the tree was last scanned. */
  head?: string;

  /** The old and flaky failures of the last run of the tests. */
  blameless?: Excuses['blameless'];
  /** For the merge queue: the commit that `tree` was merged onto. */
  mergedOnto?: string;
  /** What the proof gate found in `tree`. */
  proof?: ProofOutcome;
  review?: ReviewTally;
  agent?: AgentWork;
  children?: Record<string, string>;
  /** For a dispatch that has paused or ended: by each task that has not started, those that hold it up. */
  notStarted?: Record<string, string[]>;
  reach?: Reach;
  cascade?: CascadeState;
  checkpoint?: { commit: string | null; reason?: string };
  warnings: string[];
}

export function newRecord(tree: string): RunRecord {
  return {
    format_version: 1,
    paused: false,
    tree,
    taskTree: tree,
    gates: [],
    gatesFrom: 0,
    attempts: [],
    wasted: [],
    tierEnds: {},
    restored: false,
    warnings: [],
  };
}
