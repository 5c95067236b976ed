import {
  type Gate,
  type GateEvidence,
  type GateOptions,
  type GateRunner,
  type GateSite,
  isRed,
  keepGate,
  recallGate,
  requireGate,
  runGateCommand,
  specificTests,
} from '../features/gates/index.js';
import { forHistory } from '../features/journal/index.js';
import { requireAttempt } from '../features/repair/index.js';
import { explainBesideFindings } from '../features/report/index.js';
import { runReviewGate } from '../features/review/index.js';
import type { OpenRun } from '../features/runs/index.js';
import { maskOutput } from '../features/scan/index.js';
import { type BuiltInGateName, type GateName, isBuiltInGate } from '../platform/config/gate-list.js';
import type { Repository } from '../platform/git/repository.js';
import { listSome } from '../platform/text/wording.js';
import { runAndBlame, runAsBlamed } from './blame.js';
import { proveTask } from './proof.js';
import { describeReviewGate } from './review-gate.js';
import { layOutAside } from './side.js';
import { cancellation } from './step.js';
import { inGateTurn } from './turns.js';

export interface GateInput {
  name: GateName;
  /** The attempt that is being tested; 0 outside the ladder. */
  attempt: number;
}

export interface GateVerdict {
  /** `stuck` is a failure that no edit to the code can mend. */
  verdict: 'passed' | 'red' | 'stuck' | 'unverifiable';
  summary: string;
}

/** How each gate runs that has no command. */
const BUILT_IN_GATES: Record<BuiltInGateName, (run: OpenRun, gate: Gate) => Promise<GateEvidence>> = {
  proof: async (run, gate) =>
    proveTask(run, gate, describeGateSite(run), await recallGate(run, run.record.gatesFrom, 'test')),
  review: (run, gate) => runReviewGate(describeReviewGate(run), gate),
};

/** Runs one gate. A red gate is a result, not an error. */
export function gate(run: OpenRun, { name, attempt }: GateInput): Promise<GateVerdict> {
  return recordGate(run, requireGate(run, name), attempt);
}

export async function recordGate(
  run: OpenRun,
  configured: Gate,
  attempt: number,
  side?: Repository,
): Promise<GateVerdict> {
  const { name } = configured;
  const stored = await inGateTurn(run, name, (isInDoubt) =>
    isBuiltInGate(name)
      ? BUILT_IN_GATES[name](run, configured)
      : side
        ? runAsBlamed(run, configured, describeGateSite(run), { side })
        : runAndBlame(run, configured, describeGateSite(run), isInDoubt),
  );
  const { result, outcome } = stored;
  await keepGate(run, attempt, stored);
  if (outcome) await run.publish(`${attempt ? `attempt-${attempt}-` : ''}${name}.log`, run.masker.mask(outcome.output));
  const holder = attempt ? requireAttempt(run, attempt) : run.record;
  holder.gates = [...holder.gates.filter((each) => each.name !== name), result];

  if (!attempt) run.record.judgedTrees = { ...run.record.judgedTrees, [name]: run.record.tree };

  const summary = result.reason + (result.failing.length > 0 ? `: ${listSome(result.failing, 3)}` : '');
  const kind = isRed(result) ? 'bad' : result.status === 'passed' ? 'good' : 'note';
  const told = explainBesideFindings({ reason: summary, gates: [result], findings: run.record.proof?.findings ?? [] });
  if (!attempt && !result.unverifiable) await run.report(kind, `Gate ${name}: ${told}`);
  if (result.runner === 'unknown' && result.status === 'passed') {
    await run.warn('The test runner was not recognised, so its exit code alone decided.');
  }
  const verdict = result.unverifiable
    ? 'unverifiable'
    : result.missing_tool
      ? 'stuck'
      : isRed(result)
        ? 'red'
        : 'passed';
  return { verdict, summary: forHistory(run, summary) };
}

/** Runs a gate's command and judges it, recording nothing. */
export function runGateUnrecorded(run: OpenRun, which: Gate, options?: GateOptions): Promise<GateEvidence> {
  return runGateCommand(describeGateSite(run), which, options);
}

export function openGateRunner(run: OpenRun): GateRunner {
  return {
    layOutAside: (tree) => layOutAside(run, tree),
    runGate: (gate, options) => runAsBlamed(run, gate, describeGateSite(run), options),
  };
}

export function describeGateSite(run: OpenRun): GateSite {
  const { request, repository, keyVariables, masker } = run;
  return {
    repository,
    folder: request.folder,
    originRoot: run.origin.root,
    scratchDir: run.folder,
    keyVariables,
    excuses: {
      knownFailures: request.knownFailures,
      deferredFiles: request.deferredFiles,
      blameless: run.record.blameless,
    },
    signal: cancellation(),
    listTests: (command) => specificTests(run, command),
    announce: (text) => run.report('working', text),
    maskOutput: (outcome) => maskOutput(run, outcome),
    mask: masker.mask,
  };
}
