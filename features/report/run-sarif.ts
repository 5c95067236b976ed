// A run as SARIF. A red gate has no finding of its own, and a run that failed must not look clean.
import { oneLine } from '../../platform/text/plain-text.js';
import { type GateResult, isRed, listExcused } from '../gates/index.js';
import { WHOLE_PROJECT } from '../review/index.js';
import type { Manifest } from './manifest.js';
import { type SarifFinding, toSarif } from './sarif.js';

const LONGEST_MESSAGE = 1000;

/** `members` are the tasks of a wave or a dispatch. Those of a dispatch have findings of their own. */
export function runToSarif(manifest: Manifest, members: Manifest[], version: string) {
  const runs = [manifest, ...members.filter(({ agent }) => agent)];
  const { task_id: taskId, run_id: runId, final_result: finalResult, reason, base, tree } = manifest;
  const unfinished = runs.find((run) => run.undone_at || !hasVerdict(run));
  const evidence = runs.flatMap(({ task_id: id, proof }) => (proof ? { task_id: id, ...proof } : []));
  return toSarif(
    runs.flatMap((run) => [...run.findings, ...run.gates.flatMap((gate) => listGateFindings(gate, run))]),
    version,
    {
      unfinished: unfinished && (unfinished.undone_at ? 'The repair was taken back.' : unfinished.reason),
      properties: { task_id: taskId, run_id: runId, final_result: finalResult, reason, base, tree, proof: evidence },
    },
  );
}

function hasVerdict({ result, final_result: finalResult }: Manifest): boolean {
  return result === 'PASS' || (result === 'FAIL' && finalResult !== 'HALTED');
}

function listGateFindings(gate: GateResult, { findings }: Manifest): SarifFinding[] {
  const { name, reason, failing, failures = [] } = gate;
  const report = (subject: string, message: string, blocking: boolean): SarifFinding => ({
    rule: blocking ? `failed-${name}-gate` : 'known-failure',
    category: 'gate',
    severity: blocking ? 'high' : 'low',
    blocking,
    file: WHOLE_PROJECT,
    line: 0,
    message: oneLine(message, LONGEST_MESSAGE),
    fingerprint: `${name} ${subject}`,
  });
  const excused = listExcused(gate).map((each) => report(each, `The ${name} gate did not count ${each}.`, false));
  const isExplained = findings.some(({ category, blocking }) => blocking && category === name);
  if (!isRed(gate) || isExplained) return excused;
  if (failing.length === 0) return [report('', `The ${name} gate failed: ${reason}.`, true), ...excused];
  const messages = new Map(failures.map((failure) => [failure.name, failure.message]));
  return [...failing.map((each) => report(each, `${each} fails. ${messages.get(each) ?? ''}`, true)), ...excused];
}
