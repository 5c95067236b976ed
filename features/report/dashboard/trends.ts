// Counts verdicts and spending by the local hour, day or month.
import type { AgentRecord, Done, Period, ReviewRow, RunRow, Tally, Trends } from './api.js';
import { speaksForItself } from './rows.js';

const MOST_CASCADES = 15;
const HOUR_MS = 3_600_000;

/** `start` gives the beginning of the bucket that lies `ago` before the present one. */
const SCALES: Record<Period, { buckets: number; start(now: Date, ago: number): Date }> = {
  day: { buckets: 24, start: (now, ago) => new Date(new Date(now).setMinutes(0, 0, 0) - ago * HOUR_MS) },
  month: { buckets: 30, start: (now, ago) => new Date(now.getFullYear(), now.getMonth(), now.getDate() - ago) },
  year: { buckets: 12, start: (now, ago) => new Date(now.getFullYear(), now.getMonth() - ago) },
};

export function computeTrends(newestFirst: RunRow[], reviews: ReviewRow[], period: Period, now: Date): Trends {
  const scale = SCALES[period];
  const buckets = Array.from({ length: scale.buckets }, (_, at) => ({
    start: scale.start(now, scale.buckets - 1 - at).toISOString(),
    ...emptyTally(),
  }));
  const total = emptyTally();
  const talliesAt = (timestamp: string): Tally[] => {
    const bucket = buckets.findLast(({ start }) => start <= timestamp);
    return bucket ? [bucket, total] : [];
  };
  for (const row of newestFirst) for (const tally of talliesAt(row.timestamp)) count(tally, row);
  for (const review of reviews)
    for (const tally of talliesAt(review.timestamp)) tally.review_cost_usd += review.cost_usd;
  const agents = new Map<string | null, AgentRecord>();
  for (const { timestamp, ...done } of listDistinctDones(newestFirst)) {
    const tallies = talliesAt(timestamp);
    if (tallies.length > 0) countDone(done, tallies, agents);
  }
  const cascades = newestFirst.filter(
    (row) => row.cascade && speaksForItself(row) && talliesAt(row.timestamp).length > 0,
  );
  return {
    buckets,
    total,
    agents: [...agents.values()].sort((one, other) => other.dones - one.dones),
    cascades: cascades.slice(0, MOST_CASCADES),
    cascade_count: cascades.length,
  };
}

function emptyTally(): Tally {
  return {
    passed: 0,
    failed: 0,
    unverified: 0,
    dones: 0,
    false_dones: 0,
    tiers: {},
    run_cost_usd: 0,
    review_cost_usd: 0,
  };
}

function count(tally: Tally, row: RunRow): void {
  tally.run_cost_usd += row.cost_usd;
  if (!speaksForItself(row)) return;
  if (row.result === 'PASS') tally.passed++;
  if (row.result === 'FAIL' && !wasStoppedUnjudged(row)) tally.failed++;
  if (row.result === 'ERROR') tally.unverified++;
  if (row.last_tier) tally.tiers[row.last_tier] = (tally.tiers[row.last_tier] ?? 0) + 1;
}

function wasStoppedUnjudged({ final_result: state, dones }: RunRow): boolean {
  return state === 'HALTED' && !dones.some(({ fault }) => fault);
}

/** To check a task again with nothing changed is not to say "done" again. */
function listDistinctDones(newestFirst: RunRow[]): (Done & { timestamp: string })[] {
  const judged = new Set<string>();
  return newestFirst.toReversed().flatMap((row) => {
    const work = `${row.task_id} ${row.agent_runs > 0 ? row.run_id : (row.tree ?? row.run_id)}`;
    if (!speaksForItself(row) || row.dones.length === 0 || judged.has(work)) return [];
    judged.add(work);
    return row.dones.map((done) => ({ ...done, timestamp: row.timestamp }));
  });
}

function countDone({ agent, fault }: Done, tallies: Tally[], agents: Map<string | null, AgentRecord>): void {
  const record = agents.get(agent) ?? { agent, dones: 0, faults: {} };
  agents.set(agent, record);
  for (const counted of [record, ...tallies]) counted.dones++;
  if (!fault) return;
  record.faults[fault] = (record.faults[fault] ?? 0) + 1;
  for (const tally of tallies) tally.false_dones++;
}
