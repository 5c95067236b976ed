import * as z from 'zod';
import { readErrorMessage } from '../errors.js';
import { MODEL_PROVIDERS } from '../models/model.js';
import { fixMemorySchema } from './fix-memory.js';
import { type BuiltInGateName, type GateName, GATES } from './gate-list.js';
import { PRESET_NAMES } from './presets.js';
import { retrievalSchema } from './retrieval.js';
import { reviewSchema } from './review.js';
import { TIER_LEVELS } from './tier-levels.js';
import { count, dollars, isInsideRepository, modelKeys, pathPatterns, seconds, text } from './values.js';

export const MOST_AGENTS = 64;
const MODES = ['auto', 'human-gated'] as const;
export type Mode = (typeof MODES)[number];

const regularExpression = z
  .string()
  .min(1)
  .superRefine((pattern, context) => {
    try {
      new RegExp(pattern);
    } catch (error) {
      context.addIssue({ code: 'custom', message: readErrorMessage(error) });
    }
  });

const logFile = text.refine(
  (file) => file.endsWith('.json') && isInsideRepository(file),
  'expected the path of a .json file inside the repository',
);

const gate = z.strictObject(
  {
    enabled: z.boolean().optional(),
    command: text.optional(),
    timeout_seconds: seconds.optional(),
    junit_xml: text.optional(),
  },
  { error: ({ code }) => (code === 'invalid_type' ? 'expected a shell line, a mapping or false' : undefined) },
);

const builtInGate = z.strictObject({ enabled: z.boolean().optional(), timeout_seconds: seconds.optional() });

const everyGate = Object.fromEntries(
  GATES.map(({ name, hasCommand }) => [name, (hasCommand ? gate : builtInGate).optional()]),
) as { [Name in GateName]: z.ZodOptional<Name extends BuiltInGateName ? typeof builtInGate : typeof gate> };

/** A gate is named here only if it has settings of its own. */
const gates = z.strictObject(everyGate).extend({
  review: builtInGate.extend({ required: z.boolean().optional(), min_changed_lines: count.optional() }).optional(),
});

/** `false` exempts the work from the scan and from every gate. */
const gatesOrExemption = z.union([z.literal(false), gates], 'expected a mapping of gates, or false').optional();

const agent = z.strictObject({
  command: text.optional(),
  preset: z.enum(PRESET_NAMES).optional(),
  use_api_key: z.boolean().optional(),
  fallback: text.optional(),
  max_retries: count.max(20).optional(),
  timeout_seconds: seconds.optional(),
  on_escalate: text.optional(),
  gates: gatesOrExemption,
});

const node = z.strictObject({
  agent_type: text.optional(),
  tests: z.array(text).optional(),
  verify_with: z.coerce.string().optional(),
  gates: gatesOrExemption,
});

const tier = z.strictObject({
  enabled: z.boolean().default(true),
  required: z.boolean().default(false),
  provider: z.enum([...MODEL_PROVIDERS, 'command']).optional(),
  model: text.optional(),
  command: text.optional(),
  max_iterations: count.max(100).optional(),
  timeout_seconds: seconds.optional(),
  max_budget_usd: dollars.optional(),
  max_duration_min: z.number().positive().optional(),
  adversarial: z.boolean().optional(),
  ...modelKeys,
});

const listedTier = tier.extend({
  level: z.literal(TIER_LEVELS, 'expected a whole or half number from 0 to 9').optional(),
  name: text.optional(),
});

export const configSchema = z.strictObject({
  enabled: z.boolean().default(true),
  mode: z.enum(MODES).default('auto'),
  trigger: z.enum(['per_task', 'per_wave', 'per_n', 'finalization']).default('per_task'),
  every_n: z.int().min(1).default(3),
  tasks_file: text.optional(),
  gates: gates.prefault({}),
  tier1: tier.prefault({}),
  tier2: tier.prefault({}),
  tiers: z.array(listedTier).default([]),
  min_tier: z.union([z.number(), text], "expected a tier's level or name").optional(),
  max_total_cost_usd: dollars.default(5),
  max_total_duration_min: z.number().positive().default(30),
  keep_days: count.default(30),
  on_fail: z.enum(['keep', 'restore']).default('keep'),
  single_edits: z.boolean().default(true),
  high_risk: pathPatterns,
  protected_paths: pathPatterns,
  weakened_tests: z.enum(['warn', 'block']).default('warn'),
  proof: z.strictObject({ exempt: pathPatterns }).prefault({}),
  change_radius: z
    .strictObject({
      max_files: count.default(3),
      max_lines: count.default(150),
      block_interface_changes: z.literal([true, false, 'breaking']).default(true),
      block_cross_wave_changes: z.boolean().default(true),
    })
    .prefault({}),
  placeholders: z
    .strictObject({
      enabled: z.boolean().default(true),
      fail_on_detect: z.boolean().default(true),
      patterns: z.array(regularExpression).default([]),
      exclude_paths: pathPatterns,
    })
    .prefault({}),
  cascade: z
    .strictObject({
      auto_update_tasks: z.boolean().default(true),
      re_orchestrate: z.boolean().default(true),
      log_file: logFile.default('.claude/sentinel_log.json'),
    })
    .prefault({}),
  review: reviewSchema,
  retrieval: retrievalSchema,
  fix_memory: fixMemorySchema,
  agents: z.record(z.string(), agent).default({}),
  nodes: z.record(z.string(), node).default({}),
  concurrency: z.int().min(1).max(MOST_AGENTS).default(4),
  gate_concurrency: z.int().min(1).max(MOST_AGENTS).optional(),
  on_escalate: text.optional(),
  worktrees: z
    .strictObject({
      setup: text.optional(),
      timeout_seconds: seconds.default(600),
      copy: pathPatterns,
      check: z.boolean().default(true),
    })
    .prefault({}),
});

export type Config = z.infer<typeof configSchema>;
export type GatesConfig = Config['gates'];
export type TierConfig = Config['tier1'];
