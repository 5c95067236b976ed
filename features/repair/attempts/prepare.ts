import { createHash } from 'node:crypto';
import type { TierName } from '../../../platform/config/tier-levels.js';
import type { Tier } from '../../../platform/config/tiers.js';
import type { LazySource } from '../../../platform/files/source.js';
import { listSources } from '../../../platform/git/sources.js';
import { estimateCost } from '../../../platform/models/cost.js';
import { modelProviders } from '../../../platform/models/registry.js';
import { isOutOfReach, readSpentUsd } from '../../model-calls/index.js';
import { activeTasks } from '../../plan/index.js';
import { type Attempt, openAttempt } from '../attempt.js';
import { reachedLimit } from '../ladder-limits.js';
import type { EarlierAttempt } from '../prompts/repair-instructions.js';
import { buildRepairPrompt, type RepairPrompt } from '../prompts/repair-prompt.js';
import type { Repair } from '../repair.js';
import { type AttemptRef, endTier, requireTier } from './bookkeeping.js';
import { recallExamples } from './earlier-fixes.js';
import { recallFailure, recallTrace, traceJudgedTree } from './evidence.js';
import { readTaskChange } from './task-change.js';

/** `moved` means that the code is no longer what the gates saw, so their failure may be out of date. */
export type Readiness = { state: 'ready' | 'stopped' | 'skipped' } | { state: 'moved'; files: string };

export interface PreparedPrompt extends RepairPrompt {
  /** A hash of each file as it was read for the prompt. */
  seen: Record<string, string>;
}

/** A command can read the checkout for itself, so its prompt only has to point the way. */
const COMMAND_BUDGET_TOKENS = 16_000;
const SHRINK_FACTOR = 0.6;

/** Checks the limits, then writes the prompt of a fresh context and opens the attempt. */
export async function prepareIteration(run: Repair, input: AttemptRef & { tier: TierName }): Promise<Readiness> {
  const { record, request } = run;
  const tier = requireTier(run, input.tier);
  record.attempts = record.attempts.filter(({ number }) => number !== input.attempt);
  if (tier.unavailable) {
    await endTier(run, tier, { result: 'SKIPPED', reason: tier.unavailable });
    return { state: 'skipped' };
  }
  const startedAt = Date.now();
  const moved = await run.findMove();
  if (moved !== undefined) return { state: 'moved', files: moved };

  const prepared = await preparePrompt(run, tier);
  const cost = tier.fixer.provider === 'command' ? 0 : estimateCost(tier.fixer, prepared.prompt);
  const limit = reachedLimit(request.config, tier, record, { spentUsd: await readSpentUsd(run), nextCostUsd: cost });
  if (limit) {
    await endTier(run, tier, { result: 'LIMIT_REACHED', reason: limit });
    return { state: 'stopped' };
  }
  await run.keep(`repair-prompt-${input.attempt}`, prepared);
  record.attempts.push({ ...openAttempt(input.attempt, tier.name, startedAt), rewrites: prepared.rewrites });
  return { state: 'ready' };
}

export function hashBytes(bytes: Uint8Array): string {
  return createHash('sha256').update(bytes).digest('hex');
}

export function taskForPrompt({ request }: Repair): { id: string; text: string; files: string[] } | undefined {
  const tasks = activeTasks(request);
  if (tasks.length === 0) return undefined;
  return { id: request.id, text: tasks.map(({ text }) => text).join('\n'), files: tasks.flatMap(({ files }) => files) };
}

async function preparePrompt(run: Repair, { fixer, name }: Tier): Promise<PreparedPrompt> {
  const { record, repository } = run;
  const seen: PreparedPrompt['seen'] = {};
  const noteRead = (source: LazySource): LazySource => ({
    path: source.path,
    async read() {
      const bytes = await source.read();
      seen[source.path] ??= hashBytes(bytes);
      return bytes;
    },
  });
  const overflows = record.attempts.filter(({ tier, promptTooLong }) => tier === name && promptTooLong).length;
  const budget =
    fixer.provider === 'command' ? COMMAND_BUDGET_TOKENS : modelProviders[fixer.provider].promptBudget(fixer);
  // A command can run the tests for itself.
  const isWorthTracing =
    fixer.provider !== 'command' && (Boolean(await recallTrace(run)) || !(await isOutOfReach(run, fixer)));
  const built = await buildRepairPrompt({
    files: (await listSources(repository, record.tree)).filter(({ path }) => !run.isOwnFile(path)).map(noteRead),
    root: repository.root,
    task: taskForPrompt(run),
    ...(await readTaskChange(run)),
    failure: await recallFailure(run),
    trace: isWorthTracing ? (sources) => traceJudgedTree(run, sources) : undefined,
    attempts: await Promise.all(record.attempts.map((attempt) => summarizeAttempt(run, attempt))),
    examples: await recallExamples(run),
    requested: [...new Set(record.attempts.flatMap(({ requested = [] }) => requested))],
    format: fixer.provider === 'command' ? 'in-place' : modelProviders[fixer.provider].editFormat,
    budgetTokens: Math.floor(budget * SHRINK_FACTOR ** overflows),
    masker: run.masker,
  });
  return { ...built, seen };
}

async function summarizeAttempt(run: Repair, attempt: Attempt): Promise<EarlierAttempt> {
  const { number, outcome, why = '', isEcho, rewrites } = attempt;
  const isTested = outcome === 'kept' || outcome === 'rolled_back' || outcome === 'refused';
  const hasAnswered = !attempt.isSingleEdit && !attempt.requested && !attempt.promptTooLong;
  return {
    number,
    outcome: isTested ? outcome : 'unusable',
    why: rewrites ? `it wrote ${rewrites} afresh: ${why}` : why,
    isEcho,
    isRewrite: rewrites !== undefined,
    suspect: hasAnswered ? (await run.recall<PreparedPrompt>(`repair-prompt-${number}`))?.suspects[0] : undefined,
    patch: rewrites ? undefined : await run.recall<string>(`patch-${number}`),
  };
}
