// The conventions that several clients share.
import { type Answer, explainBlock } from '../hooks/answer.js';
import type { Fields } from '../hooks/hook-input.js';

/** Room for every gate at its default limit, and for a wait behind other runs. */
export const GATE_TIMEOUT_SECONDS = 3600;

export function splitCommand([command, ...args]: string[]): Fields {
  return { command, args };
}

export function writeUsualAnswer(answer: Answer, event: string | undefined): Fields {
  const { block, context, message } = answer;
  const output = block
    ? { decision: 'block', reason: explainBlock(answer) }
    : context && { hookSpecificOutput: { hookEventName: event, additionalContext: context } };
  return { ...output, systemMessage: message };
}
