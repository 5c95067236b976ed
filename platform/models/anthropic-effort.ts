// Claude thinks before it answers. That counts against `max_tokens`, and is billed as output whether or not it is shown.
import type { ModelSettings } from './model.js';

type Effort = NonNullable<ModelSettings['effort']>;

/** Left unset, some models work at `high`, which costs more time and money than a small repair needs. */
const DEFAULT_EFFORT: Effort = 'medium';
export const MAX_REPLY_TOKENS = 16_000;

/** `most` keeps the sum with the reply within what every model with that effort accepts. `typical` is a guess. */
const THINKING_TOKENS: Record<Effort, { most: number; typical: number }> = {
  low: { most: 8000, typical: 500 },
  medium: { most: 16_000, typical: 2000 },
  high: { most: 48_000, typical: 6000 },
  xhigh: { most: 48_000, typical: 12_000 },
  max: { most: 48_000, typical: 20_000 },
};

export function buildEffortFields({ effort = DEFAULT_EFFORT }: ModelSettings) {
  return { max_tokens: MAX_REPLY_TOKENS + THINKING_TOKENS[effort].most, output_config: { effort } };
}

export function estimateThinkingTokens({ provider, effort = DEFAULT_EFFORT }: ModelSettings): number {
  return provider === 'anthropic' ? THINKING_TOKENS[effort].typical : 0;
}
