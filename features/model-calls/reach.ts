import { ModelError, type ModelSettings } from '../../platform/models/model.js';
import { modelProviders } from '../../platform/models/registry.js';
import type { ModelCaller } from './caller.js';

/** Whether a call is sure to fail, so that costly work on its prompt can be spared. Finding out costs nothing. */
export async function isOutOfReach({ env, signal }: ModelCaller, settings: ModelSettings): Promise<boolean> {
  if (settings.queue) return false;
  const provider = modelProviders[settings.provider];
  try {
    provider.requireSetup(settings, env);
  } catch (error) {
    if (error instanceof ModelError) return true;
    throw error;
  }
  // Only Ollama is asked without having been set up. A small context is no reason to give up on it.
  return (
    settings.provider === 'ollama' && Boolean(await provider.check({ ...settings, context_tokens: 1 }, env, signal))
  );
}
