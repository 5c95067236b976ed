import path from 'node:path';
import { type CheckSite, type MergeSite, worktreesFolder } from '../features/dispatch/index.js';
import type { Gate, GateOptions } from '../features/gates/index.js';
import { childRunId, OpenRun } from '../features/runs/index.js';
import { runGateUnrecorded } from './gate.js';
import { findTurns } from './turns.js';
import { describeWorksite } from './worksite.js';

export function describeMergeSite(run: OpenRun): MergeSite {
  const { home, request, record } = run;
  return describeWorksite(run, {
    request,
    record,
    worktree: locateQueue(run),
    openSubmitter: (unit: number) => OpenRun.open(home, childRunId(request.runId, unit)),
  });
}

export function describeCheckSite(run: OpenRun): CheckSite {
  return describeWorksite(run, {
    worktree: locateQueue(run),
    isOwnFile: run.isOwnFile,
    runGate: (gate: Gate, options: GateOptions) => runGateUnrecorded(run, gate, options),
    noteOldFailures: (names: string[]) => findTurns(run)?.tests.noteOldFailures(names),
  });
}

function locateQueue({ home, request }: OpenRun): string {
  return path.join(worktreesFolder(home, request.runId), 'queue');
}
