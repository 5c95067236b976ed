import type { TierName } from '../../platform/config/tier-levels.js';
import { fixerName } from '../../platform/config/tiers.js';
import { type Attempt, attemptPatchName, paidAttempts, type Spending, sumSpending } from '../repair/index.js';
import { runFolder, type RunRecord, type RunRequest } from '../runs/index.js';
import type { AttemptReport, ByTier, Manifest, TierReport } from './manifest.js';

type LadderReport = Pick<Manifest, 'tier_used' | 'iterations' | 'tiers' | 'attempts' | 'tokens' | 'cost_usd'>;

export type LadderSource = Pick<RunRequest, 'id' | 'runId' | 'tiers'>;

export function reportLadder(request: LadderSource, record: RunRecord): LadderReport {
  const tiers = byTier(request, (name) => reportTier(name, request, record));
  const lastTier = record.attempts.at(-1)?.tier;
  const { tokens, cost_usd } = reportSpend([...paidAttempts(record), ...(record.review ? [record.review] : [])]);
  return {
    tier_used: request.tiers.find(({ name }) => name === lastTier)?.level ?? 0,
    iterations: byTier(request, (name) => tiers[name]?.iterations ?? 0),
    tiers,
    attempts: record.attempts.map((attempt) => reportAttempt(attempt, request)),
    tokens,
    cost_usd,
  };
}

function byTier<Value>({ tiers }: LadderSource, readValue: (name: TierName) => Value): ByTier<Value> {
  const names = [...tiers.map(({ name }) => name), 'tier1' as const, 'tier2' as const];
  const inOrder = Object.fromEntries(names.toSorted().map((name) => [name, readValue(name)]));
  return { ...inOrder, tier1: readValue('tier1'), tier2: readValue('tier2') };
}

function reportTier(name: TierName, { tiers }: LadderSource, record: RunRecord): TierReport {
  const tier = tiers.find((each) => each.name === name);
  const attempts = record.attempts.filter((attempt) => attempt.tier === name);
  const end = record.tierEnds[name];
  return {
    provider: tier?.fixer.provider ?? null,
    model: tier ? fixerName(tier.fixer) : null,
    iterations: attempts.filter(({ isSingleEdit }) => !isSingleEdit).length,
    result: tier ? (end?.result ?? decideTierResult(attempts.at(-1))) : 'DISABLED',
    reason: end?.reason ?? null,
    ...reportSpend(paidAttempts(record).filter((attempt) => attempt.tier === name)),
  };
}

function decideTierResult(last: Attempt | undefined): TierReport['result'] {
  if (!last) return 'NOT_RUN';
  if (last.outcome === undefined || last.outcome === 'interrupted') return 'INTERRUPTED';
  const isGreen = last.gates.some(({ name, status }) => name === 'test' && status === 'passed');
  return last.outcome === 'kept' && isGreen ? 'PASSED' : 'EXHAUSTED';
}

function reportAttempt(attempt: Attempt, { id, runId }: LadderSource): AttemptReport {
  return {
    number: attempt.number,
    tier: attempt.tier,
    outcome: attempt.outcome ?? 'interrupted',
    why: attempt.why ?? 'the attempt did not finish, and its edits may still be in the checkout',
    fix_reason: attempt.reason ?? null,
    files: attempt.files,
    dropped_edits: attempt.dropped,
    ...(attempt.unvouched && { unvouched_edits: attempt.unvouched }),
    ...(attempt.isSingleEdit && { single_edit: true }),
    ...(attempt.leftIn && { left_in: attempt.leftIn }),
    patch: attempt.ref ? `${runFolder(id, runId)}/${attemptPatchName(attempt.number)}` : null,
    ref: attempt.ref ?? null,
    challenge: attempt.challenge ?? null,
    ...reportSpend([attempt]),
  };
}

function reportSpend(attempts: Spending[]): Pick<TierReport, 'duration_seconds' | 'tokens' | 'cost_usd'> {
  const { seconds, usage, costUsd } = sumSpending(attempts);
  return {
    duration_seconds: Number(seconds.toFixed(2)),
    tokens: { input: usage.input_tokens, output: usage.output_tokens },
    cost_usd: Number(costUsd.toFixed(6)),
  };
}
