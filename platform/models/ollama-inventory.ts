// What an Ollama server says of its models. A compatible server may say nothing, and is called all the same.
import type { Ollama } from 'ollama';
import * as z from 'zod';
import { oneLine } from '../text/plain-text.js';
import { withProbeTimeout } from './connection.js';
import { ModelError } from './model.js';
import { type OllamaCaller, withClient } from './ollama-client.js';

const listSchema = z.object({
  models: z.array(
    z.object({
      name: z.string(),
      size: z.number().default(0),
      capabilities: z.array(z.string()).nullish(),
      details: z.object({ family: z.string().optional() }).nullish(),
      /** Set for a model that runs in Ollama's cloud. */
      remote_host: z.string().optional(),
      /** Set for a model that is loaded. */
      context_length: z.number().optional(),
    }),
  ),
});

export type ListedModel = z.infer<typeof listSchema>['models'][number];

export function listInstalled(caller: OllamaCaller): Promise<ListedModel[]> {
  return readList(caller, (client) => client.list());
}

/** The size of the context that the model is running with, if it is running. */
export async function readLoadedContext(caller: OllamaCaller): Promise<number | undefined> {
  return findModel(await readList(caller, (client) => client.ps()), caller.settings.model)?.context_length;
}

/** Throws a `ModelError` if the model is missing. */
export async function readModelFacts(caller: OllamaCaller): Promise<{ trainedContext?: number; canThink?: boolean }> {
  const settings = withProbeTimeout(caller.settings);
  const shown = await withClient({ ...caller, settings }, (client) => client.show({ model: settings.model }));
  const [, trained] = Object.entries(shown.model_info ?? {}).find(([key]) => /^[^.]+\.context_length$/.test(key)) ?? [];
  return {
    trainedContext: typeof trained === 'number' ? trained : undefined,
    canThink: shown.capabilities?.includes('thinking'),
  };
}

export function findModel(listed: ListedModel[], model: string): ListedModel | undefined {
  const wanted = [model, `${model}:latest`].map((name) => name.toLowerCase());
  return listed.find(({ name }) => wanted.includes(name.toLowerCase()));
}

/** The largest local model that can chat. One that is made for code comes first. */
export function chooseSubstitute(installed: ListedModel[]): string | undefined {
  const canChat = ({ name, capabilities, details }: ListedModel) =>
    capabilities?.includes('completion') ?? !/embed|bert/i.test(`${name} ${details?.family}`);
  const rankForCode = ({ name }: ListedModel) => Number(/code|devstral/i.test(name));
  const [best] = installed
    .filter((model) => canChat(model) && !model.remote_host)
    .toSorted((one, other) => rankForCode(other) - rankForCode(one) || other.size - one.size);
  return best && oneLine(best.name, 100);
}

export function ignoreModelError(error: unknown): undefined {
  if (!(error instanceof ModelError)) throw error;
}

async function readList(caller: OllamaCaller, ask: (client: Ollama) => Promise<unknown>): Promise<ListedModel[]> {
  const answer = await withClient({ ...caller, settings: withProbeTimeout(caller.settings) }, ask).catch(
    ignoreModelError,
  );
  return listSchema.safeParse(answer).data?.models ?? [];
}
