import { ApplicationFailure, Context } from '@temporalio/activity';
import { modelProviders } from '../adapters/models/registry.js';
import type { OpenRun } from '../adapters/store/open-run.js';
import { costOf } from '../core/models/cost.js';
import { ModelError, type ModelReply, type ModelSettings, type Prompt, type Usage } from '../core/models/model.js';
import { MAX_TRIES } from '../core/run/protocol.js';
import type { Spending } from '../core/run/record.js';
import { cancellation, forHistory } from './step.js';

const LONGEST_RETRY_DELAY_MS = 120_000;

/** Calls a model in the caller's environment, and charges `payer` even when the call breaks off. */
export async function callModel(
  run: OpenRun,
  payer: Spending,
  settings: ModelSettings,
  prompt: Prompt,
  signal = cancellation(),
): Promise<ModelReply> {
  const charge = async (usage: Usage) => {
    payer.usage.input_tokens += usage.input_tokens;
    payer.usage.output_tokens += usage.output_tokens;
    payer.costUsd += costOf(settings, usage);
    await run.save();
  };
  try {
    const reply = await modelProviders[settings.provider].complete({ settings, env: run.origin.env, prompt, signal });
    await charge(reply.usage);
    return reply;
  } catch (error) {
    if (error instanceof ModelError && error.usage) await charge(error.usage);
    throw error;
  }
}

/** Throws so that Temporal repeats the activity, if the outage may pass. It returns when the error is final. */
export async function retryIfWorthIt(
  run: OpenRun,
  { kind, message, retryAfterMs }: ModelError,
  label: string,
): Promise<void> {
  const mayPass = kind === 'transient' && (retryAfterMs ?? 0) <= LONGEST_RETRY_DELAY_MS;
  if (!mayPass || Context.current().info.attempt >= MAX_TRIES) return;
  await run.report('working', `${label}: ${message} Trying again`);
  throw ApplicationFailure.create({
    message: forHistory(run, message),
    type: 'ModelError',
    nextRetryDelay: retryAfterMs || undefined,
  });
}
