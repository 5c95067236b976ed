// The one activity of a model worker. It touches no checkout and no run.
import { readErrorMessage } from '../platform/errors.js';
import { ModelError } from '../platform/models/model.js';
import { modelProviders } from '../platform/models/registry.js';
import { type SharedAnswer, type SharedCall, withoutAddress } from '../platform/models/shared-call.js';
import { createMasker } from '../platform/secrets/masker.js';
import { cancellation, withHeartbeats } from './step.js';

export function serveModelCall(call: SharedCall): Promise<SharedAnswer> {
  return withHeartbeats(() => answer(call)).catch((error: unknown) => {
    cancellation().throwIfAborted();
    const { kind, retryAfterMs, isOverload, usage } =
      error instanceof ModelError ? error : new ModelError('transient', '');
    const message = createMasker(process.env).mask(readErrorMessage(error));
    return { failure: { kind, retryAfterMs, isOverload, usage, message } };
  });
}

async function answer({ settings: given, prompt }: SharedCall): Promise<SharedAnswer> {
  // A caller that could name an address could have this host's key sent there.
  const settings = withoutAddress(given);
  const provider = modelProviders[settings.provider];
  if (prompt) return { reply: await provider.complete({ settings, prompt, env: process.env, signal: cancellation() }) };
  const message = await provider.check(settings, process.env, cancellation());
  return message ? { failure: { kind: 'unavailable', message } } : {};
}
