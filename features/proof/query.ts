import type { TestFocus, TestReport } from '../../ecosystems/common/runners/test-results.js';
import type { Repository } from '../../platform/git/repository.js';
import type { Base } from '../checkout/index.js';
import type { Excuses, Gate, GateResult, GateRun } from '../gates/index.js';
import type { RunTask } from '../plan/index.js';

export type Trial = Partial<GateRun> & { result: GateResult };

/** Where the gate's experiments happen. Nothing that it does there reaches the user's checkout. */
export interface Laboratory {
  /** The side checkout, with the files of `tree` in place of whatever it held. */
  layOut(tree: string): Promise<Repository>;
  run(gate: Gate, side: Repository, focus?: TestFocus): Promise<Trial>;
  /** Private to the run. */
  scratchFolder: string;
  /** Outlasts the run. */
  cacheFolder: string;
  /** Tells whoever is watching what is being tried. */
  tell(text: string): Promise<void>;
}

export interface ProofQuery {
  repository: Repository;
  base: Base;
  tree: string;
  head?: string;
  /** The tasks that are being judged. */
  tasks: RunTask[];
  /** Relative to the repository. */
  taskFile?: string;
  isOwnFile(this: void, file: string): boolean;
  /** Changed files that another task's run answers for. */
  leftToOthers: string[];
  /** The patterns of `proof.exempt`. */
  exempt: string[];
  /** The test gate and what it saw. Unset when it is switched off. */
  tests?: { gate: Gate; report?: TestReport; seconds: number };
  /** The base's gates that this change's config switches off or replaces. */
  loosenedGates: Gate[];
  excuses: Excuses;
  /** When the experiments must be over, by `Date.now`. */
  deadline: number;
  laboratory: Laboratory;
}

/** What it takes to run a tree's tests with probes. */
export type Experiment = Pick<ProofQuery, 'repository' | 'tree' | 'deadline' | 'laboratory'>;
