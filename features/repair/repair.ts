import type { GateName } from '../../platform/config/gate-list.js';
import type { Config } from '../../platform/config/schema.js';
import type { TierName } from '../../platform/config/tier-levels.js';
import type { Tier } from '../../platform/config/tiers.js';
import { composeEdits, type Edit, type FileStat } from '../../platform/git/edit.js';
import type { Repository } from '../../platform/git/repository.js';
import { countLines, patchBetween, treesAround } from '../../platform/git/trees.js';
import type { CommandOutcome } from '../../platform/process/command-outcome.js';
import type { Base, SideCheckout } from '../checkout/index.js';
import type { Excuses, Gate, GateResult, GateRunner } from '../gates/index.js';
import type { ModelCaller } from '../model-calls/index.js';
import type { RunTask } from '../plan/index.js';
import type { Laboratory } from '../proof/index.js';
import type { ChangeScan } from '../scan/index.js';
import type { Attempt, Climb, TierEnd } from './attempt.js';

/** The part of a run's record that the ladder reads and writes. */
export interface RepairRecord extends Climb {
  /** The snapshot that the run is judging, repair included. */
  tree: string;
  /** The snapshot as the agent left it. */
  taskTree: string;
  /** The tree that the scan and each gate last saw. */
  judgedTrees?: Partial<Record<GateName | 'scan', string>>;
  scan?: ChangeScan;
  /** The results for `tree`. */
  gates: GateResult[];
  /** The attempt whose gate runs those are; 0 when they ran outside any. */
  gatesFrom: number;
  tierEnds: Partial<Record<TierName, TierEnd>>;
  /** Set when `on_fail: restore` took the kept attempts back. */
  restored: boolean;
}

export interface RepairRequest extends Excuses {
  id: string;
  runId: string;
  /** Where commands run. */
  folder: string;
  config: Config;
  base: Base;
  tasks: RunTask[];
  gates: Gate[];
  tiers: Tier[];
}

/** What the steps of an attempt need of their run. */
export interface Repair extends ModelCaller, GateRunner {
  repository: Repository;
  home: string;
  request: RepairRequest;
  record: RepairRecord;
  /** Which try of the step this is, from 1. */
  tryNumber: number;
  isOwnFile(this: void, file: string): boolean;

  /** Runs a gate on an attempt, and stores its evidence. */
  recordGate(gate: Gate, attempt: number, side: SideCheckout): Promise<unknown>;
  /** For experiments, which are neither announced nor recorded. */
  openLaboratory(): Laboratory;
  maskOutput(outcome: CommandOutcome): Promise<string>;
  /** Names the files that someone else has edited since the gates ran, if any. */
  findMove(): Promise<string | undefined>;
}

export function keptAttempts({ attempts, restored }: RepairRecord): Attempt[] {
  return restored ? [] : attempts.filter(({ outcome }) => outcome === 'kept');
}

/** What sentinel has changed in the checkout. */
export function repairEdits(record: RepairRecord): Edit[] {
  return composeEdits(keptAttempts(record).flatMap(({ edits }) => edits));
}

export async function measureEdits(
  { repository, record }: Pick<Repair, 'repository' | 'record'>,
  edits: Edit[],
): Promise<{ stats: FileStat[]; patch: Uint8Array }> {
  if (edits.length === 0) return { stats: [], patch: new Uint8Array() };
  const trees = await treesAround(repository, record.taskTree, edits);
  const [stats, patch] = await Promise.all([countLines(repository, ...trees), patchBetween(repository, ...trees)]);
  return { stats, patch };
}
