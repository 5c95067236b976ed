import { anthropic } from './anthropic.js';
import { ModelError, type ModelSettings } from './model.js';
import { ollama } from './ollama.js';
import { openai } from './openai.js';
import type { ModelProvider } from './provider.js';

export const modelProviders: Record<ModelSettings['provider'], ModelProvider> = {
  ollama: hereOrOnQueue(ollama),
  anthropic: hereOrOnQueue(anthropic),
  openai: hereOrOnQueue(openai),
};

function hereOrOnQueue(provider: ModelProvider): ModelProvider {
  const load = () => import('./shared-queue.js');
  return {
    ...provider,
    requireSetup(settings, env) {
      if (!settings.queue) provider.requireSetup(settings, env);
    },
    async check(settings, env, signal) {
      if (!settings.queue) return provider.check(settings, env, signal);
      return (await load()).callOnQueue(settings.queue, { settings }, env, signal).then(
        () => undefined,
        (error: unknown) => {
          if (error instanceof ModelError) return error.message;
          throw error;
        },
      );
    },
    async complete(request) {
      const { settings, prompt, env, signal } = request;
      if (!settings.queue) return provider.complete(request);
      const reply = await (await load()).callOnQueue(settings.queue, { settings, prompt }, env, signal);
      if (!reply) throw new ModelError('transient', `The worker of the queue ${settings.queue} gave no reply.`);
      return reply;
    },
  };
}
