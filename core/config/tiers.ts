import type { ModelSettings } from '../models/model.js';
import type { Config, TierConfig } from './schema.js';

export type TierName = 'tier1' | 'tier2';

export type Fixer = ModelSettings | { provider: 'command'; command: string };

/** One rung of the ladder, with every default filled in. */
export interface Tier {
  name: TierName;
  level: number;
  fixer: Fixer;
  required: boolean;
  adversarial: boolean;
  maxIterations: number;
  timeoutSeconds: number;
  maxCostUsd?: number;
  maxMinutes?: number;
  /** Why the tier cannot be used, when that is known before the run. */
  unavailable?: string;
}

const DEFAULT_MODELS = { ollama: 'qwen3-coder:30b', anthropic: 'claude-sonnet-5-5' };

const RUNGS = [
  { name: 'tier1', level: 1, provider: 'ollama', adversarial: false },
  { name: 'tier2', level: 2, provider: 'anthropic', adversarial: true },
] as const;

/** The enabled tiers, in order. */
export function resolveTiers(config: Config): Tier[] {
  return RUNGS.flatMap(({ name, level, provider, adversarial }) => {
    const tier = config[name];
    if (!tier.enabled || tier.max_iterations === 0) return [];
    const fixer = fixerOf(tier, name, provider);
    return {
      name,
      level,
      fixer,
      required: tier.required,
      // A command has no model to challenge it unless the user asks for one.
      adversarial: tier.adversarial ?? (adversarial && fixer.provider !== 'command'),
      maxIterations: tier.max_iterations,
      timeoutSeconds: tier.timeout_seconds,
      maxCostUsd: tier.max_budget_usd,
      maxMinutes: tier.max_duration_min,
    };
  });
}

/** The ladder's models, the most capable first. */
export function reviewersOf(tiers: Tier[]): ModelSettings[] {
  return tiers
    .flatMap(({ fixer, unavailable }) => (fixer.provider === 'command' || unavailable ? [] : fixer))
    .toReversed();
}

export function fixerName(fixer: Fixer): string {
  return fixer.provider === 'command' ? 'command' : fixer.model;
}

function fixerOf(tier: TierConfig, configKey: string, usual: ModelSettings['provider']): Fixer {
  const provider = tier.provider ?? (tier.command ? 'command' : usual);
  if (provider === 'command') return { provider, command: tier.command ?? '' };
  const { model = DEFAULT_MODELS[provider], host, timeout_seconds, context_tokens, price } = tier;
  return { provider, model, host, timeout_seconds, context_tokens, price, configKey };
}
