// OpenAI's chat completions, which llama.cpp, vLLM, LM Studio and many gateways serve too.
import type { OpenAI } from 'openai';
import { oneLine } from '../text/plain-text.js';
import { listSome } from '../text/wording.js';
import { isJson, runProbe, withConnection } from './connection.js';
import { promptBudget, refuseCutPrompt, replyBudget, smallContextComplaint } from './context-window.js';
import { ModelError, nameModelKey, temperatureFor, type ModelReply, type Prompt, type Usage } from './model.js';
import { type OpenAiEndpoint, openAiEndpoint, TOO_LONG } from './openai-endpoint.js';
import type { ModelProvider, ModelRequest } from './provider.js';
import { estimateTokens, promptTokens } from './tokens.js';

/** The most that every one of OpenAI's current models accepts. Reasoning counts against it. */
const MOST_REPLY_TOKENS = 16_000;
const STOPS: Partial<Record<string, ModelReply['stop']>> = { length: 'cut_off', content_filter: 'refused' };

export const openai: ModelProvider = {
  editFormat: 'whole',
  promptBudget,
  requireSetup: openAiEndpoint,
  check: (given, env, signal) => runProbe(given, (settings) => probe({ settings, env, signal })),
  complete,
};

type Caller = Omit<ModelRequest, 'prompt'>;

/** A reply as far as it has arrived. */
interface Received {
  text: string;
  counts?: Partial<OpenAI.CompletionUsage> | null;
  finishReason?: string | null;
  isRefusal?: boolean;
}

/** vLLM and llama.cpp each add the size of the context to a model's entry. */
type ListedModel = OpenAI.Model & { max_model_len?: unknown; meta?: { n_ctx?: unknown; n_ctx_train?: unknown } };

function complete(request: ModelRequest): Promise<ModelReply> {
  const { settings, prompt } = request;
  const received: Received = { text: '' };
  const receive = async (client: OpenAI, endpoint: OpenAiEndpoint): Promise<ModelReply> => {
    const { data: chunks, response } = await client.chat.completions
      .create(buildRequestBody(request, endpoint))
      .withResponse();
    try {
      if (isJson(response)) receiveWhole(received, JSON.parse(await response.text()));
      else for await (const chunk of chunks) receiveChunk(received, chunk);
    } catch (error) {
      // An error that arrives inside a 200 stream has only its wording to go by.
      if (!(error instanceof Error) || !TOO_LONG.test(error.message)) throw error;
      throw endpoint.explain({ status: 400, message: oneLine(error.message, 300), body: error.message });
    }
    if (!received.finishReason) throw new Error('the stream ended early');
    const usage = countUsage(received, prompt);
    if (!endpoint.isOpenAi) refuseCutPrompt(endpoint.label, settings, prompt, usage);
    const stop = received.isRefusal ? 'refused' : (STOPS[received.finishReason] ?? 'complete');
    return { text: received.text, usage, stop };
  };
  return withClient(request, receive, () => (received.text ? countUsage(received, prompt) : undefined));
}

function buildRequestBody(
  { settings, prompt }: ModelRequest,
  { isOpenAi }: OpenAiEndpoint,
): OpenAI.ChatCompletionCreateParamsStreaming {
  return {
    model: settings.model,
    messages: [
      { role: 'system', content: prompt.system },
      { role: 'user', content: prompt.user },
    ],
    // OpenAI's reasoning models refuse the older pair, and other servers may not know the newer name.
    ...(isOpenAi
      ? { max_completion_tokens: MOST_REPLY_TOKENS }
      : { max_tokens: Math.min(replyBudget(settings), MOST_REPLY_TOKENS), temperature: temperatureFor(prompt) }),
    stream: true,
    stream_options: { include_usage: true },
  };
}

function receiveWhole(received: Received, { choices, usage }: Partial<OpenAI.ChatCompletion>): void {
  const choice = choices?.[0];
  if (!choice) throw new Error('the answer holds no reply');
  received.text = choice.message.content ?? '';
  received.isRefusal = Boolean(choice.message.refusal);
  received.finishReason = choice.finish_reason ?? 'stop';
  received.counts = usage;
}

function receiveChunk(received: Received, { choices, usage }: Partial<OpenAI.ChatCompletionChunk>): void {
  const choice = choices?.[0];
  received.text += choice?.delta?.content ?? '';
  received.isRefusal ||= Boolean(choice?.delta?.refusal);
  received.finishReason ||= choice?.finish_reason;
  received.counts = usage ?? received.counts;
}

/** Whatever the server did not count is estimated, so that no call is free. */
function countUsage({ text, counts }: Received, prompt: Prompt): Usage {
  return {
    input_tokens: counts?.prompt_tokens || promptTokens(prompt),
    output_tokens: counts?.completion_tokens || estimateTokens(text),
  };
}

function probe(caller: Caller): Promise<string | undefined> {
  const { model } = caller.settings;
  return withClient(caller, async (client, { label }) => {
    const listed: ListedModel[] = (await client.models.list()).data;
    // llama.cpp serves its one model under any name.
    const entry = listed.find(
      ({ id, owned_by: owner }) =>
        [model, `${model}:latest`].includes(id) || (owner === 'llamacpp' && listed.length === 1),
    );
    if (entry)
      return smallContextComplaint(
        caller.settings,
        entry.max_model_len ?? entry.meta?.n_ctx ?? entry.meta?.n_ctx_train,
      );
    const offered = oneLine(listSome(listed.map(({ id }) => id)), 200) || 'none';
    throw new ModelError(
      'unavailable',
      `${label} does not list ${model}. Set ${nameModelKey(caller.settings)} to one that it has: ${offered}.`,
    );
  });
}

async function withClient<T>(
  { settings, env, signal }: Caller,
  work: (client: OpenAI, endpoint: OpenAiEndpoint) => Promise<T>,
  usage?: () => Usage | undefined,
): Promise<T> {
  const endpoint = openAiEndpoint(settings, env);
  const { OpenAI } = await import('openai');
  return withConnection({ endpoint, settings, env, signal, usage }, (fetch) => {
    // The real key is among the endpoint's headers. Temporal retries, and the connection keeps the time.
    const client = new OpenAI({ baseURL: endpoint.baseURL, apiKey: 'unused', maxRetries: 0, logLevel: 'off', fetch });
    return work(client, endpoint);
  });
}
