import { requireGate } from '../features/gates/index.js';
import type { Repair } from '../features/repair/index.js';
import { findMove, OpenRun } from '../features/runs/index.js';
import { maskOutput } from '../features/scan/index.js';
import { describeWatchedRun } from './checkout.js';
import { openExperiments } from './experiments.js';
import { describeGateSite, openGateRunner, recordGate } from './gate.js';
import { currentTry, describeModelCaller } from './step.js';

/** What the ladder's steps, in features/repair/attempts/, get of a run. */
export function describeRepair(run: OpenRun): Repair {
  const { repository, home, request, record, isOwnFile } = run;
  return {
    ...describeModelCaller(run),
    repository,
    home,
    request,
    record,
    tryNumber: currentTry(),
    isOwnFile,
    ...openGateRunner(run),
    recordGate: (gate, attempt, side) => recordGate(run, gate, attempt, side),
    openLaboratory: () => openExperiments(run, requireGate(run, 'test'), describeGateSite(run)).query.laboratory,
    maskOutput: (outcome) => maskOutput(run, outcome),
    findMove: () => findMove(describeWatchedRun(run)),
  };
}
