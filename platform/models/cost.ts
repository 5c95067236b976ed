import { estimateThinkingTokens } from './anthropic-effort.js';
import { computeListedCost } from './list-prices.js';
import type { ModelSettings, Price, Prompt, Usage } from './model.js';
import { promptTokens } from './tokens.js';

/** That of a dear model. A price of zero would switch every cost limit off. */
const ASSUMED_PRICE: Price = { input: 4, output: 20 };
const CACHE_READ_DISCOUNT = 0.9;
const CACHE_WRITE_SURCHARGE = 0.25;
/** A few edits and their reason. The cap on a reply is ten times this, and would forbid calls that a budget allows. */
const TYPICAL_REPLY_TOKENS = 1500;

/** In dollars. */
export function computeCost(settings: ModelSettings, usage: Usage): number {
  if (settings.price) return applyPrice(settings.price, usage);
  if (isFree(settings)) return 0;
  return computeListedCost(settings, usage) ?? applyPrice(ASSUMED_PRICE, usage);
}

/** What a call will likely cost, in dollars, for the check made before it. */
export function estimateCost(settings: ModelSettings, prompt: Prompt): number {
  const output = TYPICAL_REPLY_TOKENS + estimateThinkingTokens(settings);
  return computeCost(settings, { input_tokens: promptTokens(prompt), output_tokens: output });
}

/** A server that is sent no key has nobody to bill. */
function isFree({ provider, host, api_key_env: key }: ModelSettings): boolean {
  if (provider === 'openai' && host && !key) return !host.toLowerCase().includes('api.openai.com');
  return provider === 'ollama';
}

function applyPrice(price: Price, usage: Usage): number {
  const billedInput =
    usage.input_tokens -
    (usage.cache_read_tokens ?? 0) * CACHE_READ_DISCOUNT +
    (usage.cache_write_tokens ?? 0) * CACHE_WRITE_SURCHARGE;
  return (billedInput * price.input + usage.output_tokens * price.output) / 1_000_000;
}
