import { UserError } from '../../../platform/errors.js';
import type { ModelSettings, Prompt } from '../../../platform/models/model.js';
import { forHistory } from '../../journal/index.js';
import { type Answer, callModel } from '../../model-calls/index.js';
import type { Attempt } from '../attempt.js';
import type { Repair } from '../repair.js';
import { type AttemptRef, labelAttempt, requireAttempt, requireTier } from './bookkeeping.js';

export type Purpose = 'repair' | 'challenge';

/** Sends a prepared prompt and stores the answer. It touches no file of the checkout. */
export async function askModel(run: Repair, input: AttemptRef & { purpose: Purpose }): Promise<string> {
  const attempt = requireAttempt(run, input.attempt);
  const { purpose } = input;
  const settings = modelFor(run, attempt);
  const prepared = await run.recall<{ prompt: Prompt }>(`${purpose}-prompt-${attempt.number}`);
  if (!settings || !prepared) throw new UserError(`Attempt ${attempt.number} has no prompt for a model.`);
  const label = labelAttempt(run, attempt);
  const announcement = `${label}: asking ${settings.model} for a ${purpose}`;
  const name = answerName(attempt, purpose);
  const answer = await callModel(run, { name, label, announcement, settings, prompt: prepared.prompt, payer: attempt });
  if ('problem' in answer) return forHistory(run, answer.problem);
  return `${answer.reply.usage.input_tokens} tokens in, ${answer.reply.usage.output_tokens} out`;
}

export function recallAnswer(run: Repair, attempt: Attempt, purpose: Purpose): Promise<Answer | undefined> {
  return run.recall<Answer>(answerName(attempt, purpose));
}

/** A skipped tier leaves its attempt's number to the next, so the tier is part of the name. */
function answerName({ tier, number }: Attempt, purpose: Purpose): string {
  return `${purpose}-answer-${tier}-${number}`;
}

/** The attempt's own model, or for a command the first model of the ladder that can be reached. */
export function modelFor(run: Repair, attempt: Attempt): ModelSettings | undefined {
  const usable = run.request.tiers.filter(
    ({ name, unavailable }) => !unavailable && run.record.tierEnds[name]?.result !== 'SKIPPED',
  );
  return [requireTier(run, attempt.tier), ...usable]
    .map(({ fixer }) => fixer)
    .find((fixer) => fixer.provider !== 'command');
}
