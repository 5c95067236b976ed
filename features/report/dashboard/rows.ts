import { oneLine, plural } from '../../../platform/text/plain-text.js';
import { describeProof, type Proof } from '../../proof/index.js';
import { REVIEW_ID, type ReviewReport, shortId } from '../../review/index.js';
import { OUTCOMES } from '../../verdict/index.js';
import type { Manifest } from '../manifest.js';
import { describeStanding, holdsRepair } from '../wording/standing.js';
import { type ProofLevel, STATES } from '../wording/states.js';
import type { ReviewRow, Row, RunRow } from './api.js';
import { listDones } from './dones.js';

const LONGEST_REASON = 300;

export function buildRow(manifest: Manifest): RunRow {
  const { task_id, run_id, verified_with, tasks, started_at, duration_seconds, final_result, cost_usd } = manifest;
  const { title, tree, not_started, attempts, agent, proof, cascade, change_radius: radius } = manifest;
  return {
    kind: 'run',
    task_id,
    run_id,
    title,
    verified_with,
    tasks,
    tree,
    not_started,
    started_at,
    timestamp: new Date(manifest.timestamp).toISOString(),
    duration_seconds,
    result: OUTCOMES[final_result].result,
    final_result,
    standing: describeStanding(manifest),
    reason: oneLine(manifest.reason, LONGEST_REASON),
    keywords: listKeywords(manifest),
    cost_usd,
    is_dispatch: Boolean(manifest.children),
    attempts: attempts.length,
    agent_runs: agent?.runs.length ?? 0,
    last_tier: attempts.findLast((attempt) => !attempt.single_edit)?.tier ?? null,
    holds_repair: holdsRepair(manifest),
    proof_level: proof ? rateProof(proof) : 'UNPROVEN',
    evidence: proof ? describeProof(proof) : null,
    dones: listDones(manifest),
    cascade: cascade.triggered ? { exceeded: radius?.exceeded ?? [], affected_tasks: cascade.affected_tasks } : null,
  };
}

/** Where there is code, a claim that is met says only that the code is there. */
function rateProof({ functions, claims }: Proof): ProofLevel {
  const checked = functions.filter(({ state }) => state === 'checked').length;
  if (functions.length > 0 ? checked === 0 : claims.length === 0) return 'UNPROVEN';
  return checked === functions.length && claims.every(({ met }) => met) ? 'PROVEN' : 'PARTLY_PROVEN';
}

function listKeywords(run: Manifest): string {
  return joinKeywords([
    run.reason,
    run.client,
    run.onto,
    ...run.tasks,
    ...run.task_change.files,
    ...run.files_changed.map(({ file }) => file),
    ...run.findings.flatMap(({ file, rule, message }) => [file, rule, message]),
    ...run.gates.flatMap(({ failing, excused, flaky = [] }) => [...failing, ...excused, ...flaky]),
    ...(run.proof?.functions.map(({ symbol }) => symbol) ?? []),
    ...(run.agent?.runs.map(({ agent }) => agent) ?? []),
  ]);
}

export function buildReviewRow(runId: string, report: ReviewReport): ReviewRow {
  const { commits, findings, tickets, final_result, cost_usd } = report;
  const last = commits.at(-1);
  const timestamp = new Date(report.timestamp).toISOString();
  return {
    kind: 'review',
    task_id: REVIEW_ID,
    run_id: runId,
    title: commits.length > 1 ? plural(commits.length, 'commit') : last && `${shortId(last.id)} ${last.subject}`,
    started_at: timestamp,
    timestamp,
    final_result,
    // No findings is no good news when a reviewer did not run.
    standing: final_result === 'REVIEWED' && !report.complete ? PARTLY_REVIEWED : STATES[final_result],
    reason: oneLine(report.reason, LONGEST_REASON),
    keywords: joinKeywords([
      ...commits.flatMap(({ id, subject, author }) => [id, subject, author]),
      ...findings.flatMap(({ file, rule, message }) => [file, rule, message]),
      ...tickets.flatMap(({ id, title }) => [id, title]),
    ]),
    tickets: tickets.length,
    cost_usd,
  };
}

const PARTLY_REVIEWED = { ...STATES.REVIEWED, label: 'Reviewed in part', tone: 'quiet' } as const;

/** A review has no report until it ends. */
export function buildUnreportedRow(runId: string, startedAt: string, isOpen: boolean): ReviewRow {
  const ending = isOpen ? 'RUNNING' : 'ERROR';
  return {
    kind: 'review',
    task_id: REVIEW_ID,
    run_id: runId,
    started_at: startedAt,
    timestamp: startedAt,
    final_result: ending,
    standing: STATES[ending],
    reason: isOpen ? 'In progress.' : 'The review has left no report, and is not open in this `SENTINEL_HOME`.',
    tickets: 0,
    cost_usd: 0,
  };
}

function joinKeywords(words: (string | undefined)[]): string {
  return words.join(' ').toLowerCase();
}

export function isRun(row: Row): row is RunRow {
  return row.kind === 'run';
}

/** A wave speaks for its tasks, and a dispatch's tasks speak for themselves. So no verdict or pause counts twice. */
export function speaksForItself(row: RunRow): boolean {
  return !row.verified_with && !row.is_dispatch;
}

export function needsDecision(row: RunRow): boolean {
  return row.final_result === 'WAITING' && speaksForItself(row);
}
