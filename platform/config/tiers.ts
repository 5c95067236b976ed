import { UserError } from '../errors.js';
import type { ModelSettings } from '../models/model.js';
import type { Config, TierConfig } from './schema.js';
import { levelNamed, TIER_LEVELS, type TierLevel, type TierName, tierName } from './tier-levels.js';

export type { TierName };

export type Fixer = ModelSettings | { provider: 'command'; command: string };

/** One rung of the ladder, with every default filled in. */
export interface Tier {
  name: TierName;
  level: number;
  /** Where it stands in the config, when that is not under its name: `tiers[2]`. */
  configKey?: string;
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

interface Rung {
  level: TierLevel;
  configKey: string;
  settings: TierConfig & { name?: string };
}

const LOCAL_TIER = { provider: 'ollama', maxIterations: 5, timeoutSeconds: 120, adversarial: false } as const;
const CLOUD_TIER = { provider: 'anthropic', maxIterations: 10, timeoutSeconds: 300, adversarial: true } as const;
const FIRST_CLOUD_LEVEL = 2;
const DEFAULT_MODELS = { ollama: 'qwen3-coder:30b', anthropic: 'claude-sonnet-5-5', openai: undefined };

/** The enabled tiers from `min_tier` up, in order. `models` are a plan's, and replace those of the tiers. Throws for a ladder that cannot be. */
export function resolveTiers(config: Config, models: Partial<Record<TierName, string | null>> = {}): Tier[] {
  const rungs = listRungs(config);
  const lowest = lowestLevel(config.min_tier, rungs);
  return rungs
    .filter(({ level, settings }) => level >= lowest && settings.enabled && settings.max_iterations !== 0)
    .map((rung) => resolveTier(rung, models[tierName(rung.level)] ?? undefined));
}

export function nameConfigKey({ name, configKey }: Tier): string {
  return configKey ?? name;
}

/** The ladder's models, the most capable first. */
export function rankReviewModels(tiers: Tier[]): ModelSettings[] {
  return tiers
    .flatMap(({ fixer, unavailable }) => (fixer.provider === 'command' || unavailable ? [] : fixer))
    .toReversed();
}

export function fixerName(fixer: Fixer): string {
  return fixer.provider === 'command' ? 'command' : fixer.model;
}

function listRungs({ tiers, tier1, tier2 }: Config): Rung[] {
  if (tiers.length === 0) {
    return [
      { level: 1, configKey: 'tier1', settings: tier1 },
      { level: 2, configKey: 'tier2', settings: tier2 },
    ];
  }
  const rungs: Rung[] = [];
  for (const [position, settings] of tiers.entries()) {
    const configKey = `tiers[${position}]`;
    const below = rungs.at(-1)?.level;
    const nextWhole = TIER_LEVELS.find((level) => level === Math.floor(below ?? 0) + 1);
    const level = settings.level ?? levelNamed(settings.name) ?? nextWhole;
    if (level === undefined) throw new UserError(`${configKey}: a ladder ends at tier ${TIER_LEVELS.at(-1)}.`);
    if (below !== undefined && level <= below) {
      throw new UserError(
        `${configKey}.level: tier ${level} cannot follow tier ${below}. List them from the lowest up.`,
      );
    }
    rungs.push({ level, configKey, settings });
  }
  return rungs;
}

function lowestLevel(wanted: Config['min_tier'], rungs: Rung[]): number {
  if (wanted === undefined) return 0;
  const lowest = rungs.find(({ settings }) => settings.name === wanted)?.level ?? levelNamed(wanted);
  if (lowest !== undefined && rungs.some(({ level }) => level >= lowest)) return lowest;
  const known = rungs.map(({ level, settings }) => (settings.name ? `${level} (${settings.name})` : level));
  throw new UserError(`min_tier: there is no tier ${wanted}. The ladder has ${known.join(', ')}.`);
}

function resolveTier(rung: Rung, planned: string | undefined): Tier {
  const { level, configKey, settings } = rung;
  const usual = level < FIRST_CLOUD_LEVEL ? LOCAL_TIER : CLOUD_TIER;
  const provider = settings.provider ?? (settings.command ? 'command' : usual.provider);
  const timeoutSeconds = settings.timeout_seconds ?? usual.timeoutSeconds;
  return {
    name: tierName(level),
    level,
    configKey,
    fixer: provider === 'command' ? resolveCommandFixer(rung) : resolveModel(rung, provider, planned, timeoutSeconds),
    required: settings.required,
    // A command has no model to challenge it unless the user asks for one.
    adversarial: settings.adversarial ?? (usual.adversarial && provider !== 'command'),
    maxIterations: settings.max_iterations ?? usual.maxIterations,
    timeoutSeconds,
    maxCostUsd: settings.max_budget_usd,
    maxMinutes: settings.max_duration_min,
  };
}

function resolveCommandFixer({ configKey, settings: { command } }: Rung): Fixer {
  if (!command) throw new UserError(`${configKey}.command is missing: the command provider needs a shell line to run.`);
  return { provider: 'command', command };
}

function resolveModel(
  { level, configKey, settings }: Rung,
  provider: ModelSettings['provider'],
  planned: string | undefined,
  timeout_seconds: number,
): ModelSettings {
  const model = planned ?? settings.model ?? DEFAULT_MODELS[provider];
  if (!model) throw new UserError(`${configKey}.model is missing: the ${provider} provider has no default model.`);
  const { host, api_key_env, queue, context_tokens, effort, think, price } = settings;
  const modelKey = planned && `${tierName(level)}_model in execution_plan.json`;
  return {
    provider,
    model,
    host,
    api_key_env,
    queue,
    timeout_seconds,
    context_tokens,
    effort,
    think,
    price,
    configKey,
    modelKey,
  };
}
