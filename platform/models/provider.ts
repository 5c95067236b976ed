import type { Environment, ModelReply, ModelSettings, Prompt } from './model.js';

export interface ModelRequest {
  settings: ModelSettings;
  /** The caller's environment. With `settings.host`, it is the only source of addresses and keys. */
  env: Environment;
  prompt: Prompt;
  signal?: AbortSignal;
}

export interface ModelProvider {
  /** The form of edit that this provider's models write best. */
  editFormat: 'whole' | 'search-replace';
  /** How many tokens a prompt may take, leaving room for the reply. */
  promptBudget(settings: ModelSettings): number;
  /** Throws the `ModelError` of a call that could not even be sent, as for want of a key. It contacts nobody. */
  requireSetup(settings: ModelSettings, env: Environment): void;
  /** What is wrong and how to fix it; undefined when all is well. Costs nothing. */
  check(settings: ModelSettings, env: Environment, signal?: AbortSignal): Promise<string | undefined>;
  /** One call, never retried. Throws a `ModelError`, or the signal's reason when cancelled. */
  complete(request: ModelRequest): Promise<ModelReply>;
}
