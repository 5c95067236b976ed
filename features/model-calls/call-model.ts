import { createHash } from 'node:crypto';
import { computeCost, estimateCost } from '../../platform/models/cost.js';
import {
  ModelError,
  type ModelReply,
  type ModelSettings,
  type Prompt,
  type Usage,
} from '../../platform/models/model.js';
import { modelProviders } from '../../platform/models/registry.js';
import type { ModelCaller } from './caller.js';
import { type Account, charge, readSpentUsd, refuseOverspending } from './ledger.js';
import { retryIfWorthIt } from './outages.js';

export interface Question {
  settings: ModelSettings;
  prompt: Prompt;
  /** Who asks, and for what. It is shown in the Web UI. */
  label: string;
  account?: Account;
}

export interface ModelCall extends Question {
  /** What the answer is stored as. */
  name: string;
  /** The line of progress to show, if the call can be made at all. */
  announcement?: string;
  /** The part of the record whose cost the manifest shows. */
  payer?: { usage: Usage; costUsd: number };
  signal?: AbortSignal;
}

export type Answer = { reply: ModelReply } | { problem: string; kind: ModelError['kind'] };

/**
 * The one way from a run to a model. It checks the cost limit, calls in the caller's environment, charges the ledger
 * even when the call breaks off, and stores the answer. A reply that has been paid for is not asked for again.
 */
export async function callModel(run: ModelCaller, call: ModelCall): Promise<Answer> {
  const { name, settings, prompt, announcement, signal = run.signal } = call;
  const provider = modelProviders[settings.provider];
  let answer = await run.recall<Answer>(name);
  if (answer && 'reply' in answer) return answer;
  try {
    provider.requireSetup(settings, run.env);
    const costUsd = estimateCost(settings, prompt);
    if (costUsd > 0) refuseOverspending(run, (await readSpentUsd(run)) + costUsd);
    if (announcement) await run.report('working', announcement);
    answer = { reply: await provider.complete({ settings, env: run.env, prompt, signal }) };
    await pay(run, call, answer.reply.usage, true);
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    if (error.usage) await pay(run, call, error.usage, false);
    signal.throwIfAborted();
    await retryIfWorthIt(run, call, error);
    answer = { problem: error.message, kind: error.kind };
  }
  await run.keep(name, answer);
  return answer;
}

/** The same prompt to the same model always has the same id. */
export function identifyQuestion({ settings, prompt }: Question): string {
  return createHash('sha256')
    .update(JSON.stringify([settings, prompt]))
    .digest('hex')
    .slice(0, 24);
}

/** The reply, or else it throws what came in its place. */
export function takeReply(answer: Answer): ModelReply {
  if ('reply' in answer) return answer.reply;
  throw new ModelError(answer.kind, answer.problem);
}

async function pay(run: ModelCaller, call: ModelCall, usage: Usage, isAnswered: boolean): Promise<void> {
  const { name, label, account, settings, payer } = call;
  await charge(run, { question: name, label, account, settings, usage, isAnswered });
  if (!payer) return;
  payer.usage.input_tokens += usage.input_tokens;
  payer.usage.output_tokens += usage.output_tokens;
  payer.costUsd += computeCost(settings, usage);
  await run.save();
}
