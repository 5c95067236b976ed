import type { Prompt } from './model.js';

const CHARACTERS_PER_TOKEN = 3.2;
/** Most tokenizers spend a token on each digit, and at least one on each character outside ASCII. */
const COSTLY_CHARACTER = /[\d\u0080-\uffff]/g;

/** Errs on the high side for code, so that a prompt within its budget fits the model. */
export function estimateTokens(text: string): number {
  const cheap = text.replace(COSTLY_CHARACTER, '').length;
  return text.length - cheap + Math.ceil(cheap / CHARACTERS_PER_TOKEN);
}

export function promptTokens({ system, user }: Prompt): number {
  return estimateTokens(system) + estimateTokens(user);
}
