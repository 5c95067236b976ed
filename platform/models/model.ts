export type Environment = Record<string, string | undefined>;

export const MODEL_PROVIDERS = ['ollama', 'anthropic', 'openai'] as const;
export const EFFORTS = ['low', 'medium', 'high', 'xhigh', 'max'] as const;
export const THINK_LEVELS = ['low', 'medium', 'high', 'max'] as const;

export interface ModelSettings {
  provider: (typeof MODEL_PROVIDERS)[number];
  model: string;
  host?: string;
  /** The variable that holds the server's key. */
  api_key_env?: string;
  /** The shared queue whose workers make the call, with their own address and key. */
  queue?: string;
  timeout_seconds: number;
  context_tokens?: number;
  /** How hard Claude works on a reply, and so how long it thinks. */
  effort?: (typeof EFFORTS)[number];
  /** Whether a model on Ollama thinks before it answers, or how much. */
  think?: boolean | (typeof THINK_LEVELS)[number];
  /** Dollars per million tokens. */
  price?: Price;
  /** Where these settings stand in the configuration, such as `tier2`, so that advice can name the key. */
  configKey: string;
  /** The setting that named the model, when it overrides the one under `configKey`. */
  modelKey?: string;
}

export function nameModelKey({ modelKey, configKey }: ModelSettings): string {
  return modelKey ?? `${configKey}.model`;
}

export interface Price {
  input: number;
  output: number;
}

export interface Prompt {
  system: string;
  user: string;
  /** How many characters at the start of `user` the next prompt will likely repeat, for a provider that caches. */
  stableLength?: number;
  /** Set when the likeliest answers have been tried. */
  wantsVariety?: boolean;
}

/** For the providers that take one. */
export function temperatureFor({ wantsVariety }: Prompt): number {
  return wantsVariety ? 0.8 : 0.3;
}

export interface Usage {
  input_tokens: number;
  output_tokens: number;
  /** The parts of `input_tokens` that were read from or written to a prompt cache, which are priced differently. */
  cache_read_tokens?: number;
  cache_write_tokens?: number;
}

export interface ModelReply {
  text: string;
  usage: Usage;
  stop: 'complete' | 'cut_off' | 'refused';
}

/**
 * - `unavailable`: asking again will not help, so skip the tier. The message says how to fix it.
 * - `transient`: the same call may succeed later.
 * - `timeout`: the call outlasted `timeout_seconds`, or thought until no room was left for a reply.
 * - `too_long`: the prompt does not fit the model's context.
 */
export type ModelErrorKind = 'unavailable' | 'transient' | 'timeout' | 'too_long';

export interface ModelErrorDetails {
  retryAfterMs?: number;
  /** The server works but has too much to do, which can take minutes to pass. */
  isOverload?: boolean;
  /** What the failed call is known to have consumed, and may be billed for. */
  usage?: Usage;
}

export class ModelError extends Error implements ModelErrorDetails {
  override readonly name = 'ModelError';
  readonly kind: ModelErrorKind;
  readonly retryAfterMs?: number;
  readonly isOverload?: boolean;
  readonly usage?: Usage;

  constructor(kind: ModelErrorKind, message: string, details: ModelErrorDetails = {}) {
    super(message);
    this.kind = kind;
    this.retryAfterMs = details.retryAfterMs;
    this.isOverload = details.isOverload;
    this.usage = details.usage;
  }
}
