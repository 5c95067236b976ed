import { type FileStat, totalLines } from '../../platform/git/edit.js';
import { oneLine, plural } from '../../platform/text/plain-text.js';
import { formatPlace, listSome } from '../../platform/text/wording.js';
import { explainNotRun, gateNotRun, type GateResult, isRed } from '../gates/index.js';
import { keptAttempts } from '../repair/index.js';
import type { RunRecord, RunRequest } from '../runs/index.js';
import type { ChangeScan } from '../scan/index.js';
import { type FinalResult, isBlocking, isPass, type Outcome, OUTCOMES } from '../verdict/index.js';
import { type LadderSource, reportLadder } from './ladder-report.js';
import { type Manifest, MANIFEST_FORMAT } from './manifest.js';

export type ManifestSource = LadderSource &
  Pick<RunRequest, 'sentinelId' | 'startedAt' | 'config' | 'gates' | 'tasks'> &
  Partial<Pick<RunRequest, 'workflowId' | 'base' | 'exemption' | 'dispatch' | 'client'>>;

export interface ManifestInput {
  request: ManifestSource;
  record: RunRecord;
  outcome: Outcome;
  /** The size of the repair that is in the checkout. */
  stats: FileStat[];
  now: Date;
}

export function buildManifest({ request, record, outcome, stats, now }: ManifestInput): Manifest {
  const { scan, reach, cascade } = record;
  const findings = scan?.findings ?? [];
  const gates = request.gates.map(
    (gate) => record.gates.find(({ name }) => name === gate.name) ?? gateNotRun(gate, explainNotRun(gate)),
  );
  const test = gates.find(({ name }) => name === 'test');
  const kept = keptAttempts(record);
  const isOverBudget = reach?.radius.within_budget === false;
  const cascadeRequired = isOverBudget && cascade !== undefined;
  const title = request.tasks.find(({ id }) => id === request.id)?.title;
  return {
    format_version: MANIFEST_FORMAT,
    task_id: request.id,
    ...(title && { title }),
    ...(request.client && { client: request.client }),
    sentinel_id: request.sentinelId ?? null,
    run_id: request.runId,
    workflow_id: request.workflowId ?? null,
    verified_with: null,
    tasks: request.tasks.map(({ id }) => id),
    started_at: request.startedAt,
    timestamp: now.toISOString(),
    duration_seconds: Math.max(0, now.getTime() - Date.parse(request.startedAt)) / 1000,
    ...verdictFields(outcome.finalResult),
    reason: outcome.reason ?? explain(outcome.finalResult, request, record, gates),
    base: request.base ?? null,
    tree: record.tree || null,
    task_change: {
      files: scan?.files ?? [],
      lines: countTaskLines(scan, scan?.files ?? []),
      left_to_other_tasks: scan?.leftToOthers ?? [],
      config_files: scan?.configFiles ?? [],
      breaking_changes: reach?.taskBreaks ?? [],
    },
    placeholder_scan: {
      violations: findings.filter(isBlocking).length,
      files_scanned: scan?.filesScanned ?? 0,
      skipped: scan?.skipped ?? [],
    },
    findings: [...findings, ...(record.proof?.findings ?? []), ...(record.review?.findings ?? [])],
    ignored_findings: scan?.ignored ?? [],
    gates,
    proof: record.proof?.proof ?? null,
    ...reportLadder(request, record),
    files_changed: stats,
    total_lines_changed: totalLines(stats),
    interface_changes: reach?.interfaceChanges ?? [],
    interfaces_not_checked: reach?.unchecked ?? [],
    callers: reach?.callers ?? [],
    tests_fixed: [...new Set(kept.flatMap(({ testsFixed }) => testsFixed))].filter(
      (name) => !test?.failing.includes(name),
    ),
    tests_still_failing: test?.failing ?? [],
    known_failures: test?.excused ?? [],
    fix_reason: [...new Set(kept.flatMap(({ reason }) => reason ?? []))].join(' '),
    change_radius: reach?.radius ?? null,
    scope_verdict: stats.length === 0 ? 'NONE' : isOverBudget ? 'MAJOR' : 'MINOR',
    cascade_required: cascadeRequired,
    plan_update_required:
      cascadeRequired && (cascade.affectedTasks.length > 0 || reach.radius.cross_wave_violations.length > 0),
    cascade: {
      triggered: cascade?.applied ?? false,
      mode: request.config.mode,
      affected_tasks: [
        ...new Set([...(cascade?.affectedTasks ?? []), ...(reach?.breakNotes ?? []).map(({ task }) => task)]),
      ],
      annotated_tasks: [...new Set([...(cascade?.annotatedTasks ?? []), ...(reach?.notedTasks ?? [])])],
      re_orchestrated: cascade?.reOrchestrated ?? false,
    },
    cascade_preview: (outcome.finalResult === 'WAITING' && cascade?.preview) || null,
    agent: record.agent ?? null,
    children: record.children ?? null,
    ...(record.notStarted && { not_started: record.notStarted }),
    ...(request.dispatch?.isOnto && { onto: request.dispatch.branch }),
    checkpoint: record.checkpoint ?? null,
    undone_at: null,
    warnings: record.warnings,
  };
}

export function verdictFields(finalResult: FinalResult): Pick<Manifest, 'result' | 'final_result' | 'exit_code'> {
  const { result, exitCode } = OUTCOMES[finalResult];
  return { result, final_result: finalResult, exit_code: exitCode };
}

export function countTaskLines(scan: ChangeScan | undefined, files: string[]): number {
  const counts = new Map(scan?.lines);
  return files.reduce((sum, file) => sum + (counts.get(file) ?? 0), 0);
}

export function explainBlock(findings: Manifest['findings']): string {
  const blocking = findings.filter(isBlocking);
  return `${plural(blocking.length, 'blocking finding')}: ${listSome(blocking.map(formatPlace), 3)}.`;
}

/** The proof gate's reason quotes its first finding. Where the findings are listed too, it only counts them. */
export function explainBesideFindings({
  reason,
  gates,
  findings,
}: Pick<Manifest, 'reason' | 'gates' | 'findings'>): string {
  const proof = gates.find((gate) => gate.name === 'proof' && isRed(gate));
  const own = findings.filter((finding) => finding.category === 'proof' && finding.blocking);
  return proof && own.length > 0 ? reason.replace(proof.reason, () => explainBlock(own).slice(0, -1)) : reason;
}

export function explainDeferral(completer: string): string {
  return `Not checked: this task is verified together with ${completer}.`;
}

export function explainPass(gates: GateResult[]): string {
  const passed = gates.filter(({ name, status }) => status === 'passed' && name !== 'proof').map(({ name }) => name);
  const proof = gates.find(({ name, status }) => name === 'proof' && status === 'passed');
  const untested = passed.includes('test') ? '' : ' No tests were run, because the test gate is switched off.';
  return `${passed.length > 0 ? `Gates passed: ${passed.join(', ')}.` : 'No finding blocks.'}${untested}${proof ? ` Proof: ${proof.reason}.` : ''}`;
}

function explain(finalResult: FinalResult, request: ManifestSource, record: RunRecord, gates: GateResult[]): string {
  const exceeded = listSome(record.reach?.radius.exceeded ?? [], 3);
  if (finalResult === 'PLACEHOLDERS') return explainBlock(record.scan?.findings ?? []);
  if (finalResult === 'WAITING') return `The gates pass, but the repair is over budget: ${exceeded}.`;
  if (finalResult === 'PASSED_WITH_CASCADE') return `${explainPass(gates)} The repair is over budget: ${exceeded}.`;
  if (isPass(finalResult)) return explainPass(gates);
  if (finalResult === 'DEFERRED')
    return explainDeferral(listSome(request.tasks.flatMap(({ deferredTo }) => deferredTo ?? [])));
  if (finalResult === 'SKIPPED') return `Not checked: ${request.exemption ?? 'no task has been started'}.`;
  if (finalResult === 'OVERRIDDEN')
    return `A person promoted this work although it did not pass. ${record.agent?.override?.reason}`;
  if (finalResult === 'RUNNING') return 'In progress.';

  const stoppedAt = finalResult === 'ERROR' ? gates.find(({ unverifiable }) => unverifiable) : gates.find(isRed);
  if (!stoppedAt) return 'The run did not finish.';
  if (stoppedAt.unverifiable) return `Could not verify: ${stoppedAt.reason}`;
  const failing = stoppedAt.failing.length > 0 ? ` (${oneLine(listSome(stoppedAt.failing, 3), 300)})` : '';
  return `The ${stoppedAt.name} gate failed: ${stoppedAt.reason}${failing}.`;
}
