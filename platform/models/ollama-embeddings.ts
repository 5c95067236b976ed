import * as z from 'zod';
import { runProbe } from './connection.js';
import { type Environment, ModelError, type ModelSettings } from './model.js';
import { withClient } from './ollama-client.js';
import type { ModelRequest } from './provider.js';

export type EmbeddingCaller = Omit<ModelRequest, 'prompt'>;

const replySchema = z.object({ embeddings: z.array(z.array(z.number()).min(1)) });

/** One vector for each input, all of one `size`. Throws a `ModelError`, or the signal's reason when cancelled. */
export function embed(caller: EmbeddingCaller, input: string[], size?: number): Promise<number[][]> {
  const { model } = caller.settings;
  return withClient(caller, async (client, { label }) => {
    const vectors = replySchema.safeParse(await client.embed({ model, input, truncate: true })).data?.embeddings ?? [];
    const isEven = vectors.every(({ length }) => length === (size ?? vectors[0]?.length));
    if (vectors.length === input.length && isEven) return vectors;
    throw new ModelError('unavailable', `${label} did not answer with embeddings of ${model}.`);
  });
}

/** What is wrong and how to fix it; undefined when all is well. */
export function checkEmbeddings(given: ModelSettings, env: Environment): Promise<string | undefined> {
  return runProbe(given, (settings) => embed({ settings, env }, ['ping']).then(() => undefined));
}
