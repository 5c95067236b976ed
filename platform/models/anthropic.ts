import type { Anthropic } from '@anthropic-ai/sdk';
import { buildEffortFields, estimateThinkingTokens, MAX_REPLY_TOKENS } from './anthropic-effort.js';
import { anthropicEndpoint } from './anthropic-endpoint.js';
import { isJson, runProbe, withConnection } from './connection.js';
import { ModelError, type ModelReply, type Prompt, type Usage } from './model.js';
import type { ModelProvider, ModelRequest } from './provider.js';
import { estimateTokens, promptTokens } from './tokens.js';

const REFUSED_FIELD = /effort|output_config|max_tokens/i;
/** Far below what the models can read: every token is paid for, and more code does not find a fault sooner. */
const DEFAULT_PROMPT_TOKENS = 24_000;
const PROMPT_SHARE = 0.6;
const STOPS: Partial<Record<Anthropic.StopReason, ModelReply['stop']>> = {
  max_tokens: 'cut_off',
  model_context_window_exceeded: 'cut_off',
  pause_turn: 'cut_off',
  refusal: 'refused',
};

export const anthropic: ModelProvider = {
  editFormat: 'search-replace',
  promptBudget: ({ context_tokens: context }) => (context ? Math.floor(context * PROMPT_SHARE) : DEFAULT_PROMPT_TOKENS),
  requireSetup: anthropicEndpoint,
  check: (given, env, signal) => runProbe(given, (settings) => probe({ settings, env, signal })),
  complete,
};

type Caller = Omit<ModelRequest, 'prompt'>;

/** A reply as far as it has arrived. */
interface Received {
  text: string;
  /** Empty when the model has thought without showing it. */
  thinking?: string;
  counts?: Partial<Anthropic.Usage>;
  stopReason?: Anthropic.StopReason | null;
}

async function complete(request: ModelRequest): Promise<ModelReply> {
  try {
    return await send(request, buildEffortFields(request.settings));
  } catch (error) {
    const isRefused = error instanceof ModelError && error.kind !== 'transient' && REFUSED_FIELD.test(error.message);
    if (!isRefused || request.settings.effort) throw error;
    // Older models and some gateways know no effort, or allow less output. Their refusal is free, and needs no list.
    return send(request, { max_tokens: MAX_REPLY_TOKENS });
  }
}

async function send(
  request: ModelRequest,
  limits: Pick<Anthropic.MessageCreateParams, 'max_tokens' | 'output_config'>,
): Promise<ModelReply> {
  const { settings, prompt } = request;
  const received: Received = { text: '' };
  const receive = async (client: Anthropic) => {
    // No temperature and no prefill: current models refuse both.
    const { data: events, response } = await client.messages
      .create({
        model: settings.model,
        ...limits,
        system: prompt.system,
        messages: [{ role: 'user', content: userContent(prompt) }],
        stream: true,
      })
      .withResponse();
    if (isJson(response)) return receiveWhole(received, JSON.parse(await response.text()));
    for await (const event of events) receiveEvent(received, event);
    if (!received.stopReason) throw new Error('the stream ended early');
  };
  await withClient(request, receive, () => received.counts && countUsage(received, request));
  const stop = STOPS[received.stopReason ?? 'end_turn'] ?? 'complete';
  return { text: received.text, usage: countUsage(received, request), stop };
}

function receiveWhole(received: Received, message: Anthropic.Message): void {
  received.text = message.content.map((block) => (block.type === 'text' ? block.text : '')).join('');
  received.counts = message.usage;
  received.stopReason = message.stop_reason ?? 'end_turn';
}

function receiveEvent(received: Received, event: Anthropic.RawMessageStreamEvent): void {
  if (event.type === 'message_start') received.counts = { ...event.message.usage };
  if (event.type === 'content_block_start' && event.content_block.type === 'text') {
    received.text += event.content_block.text;
  }
  if (event.type === 'content_block_delta' && event.delta.type === 'text_delta') received.text += event.delta.text;
  if (event.type === 'content_block_start' && event.content_block.type.endsWith('thinking')) received.thinking ??= '';
  if (event.type === 'content_block_delta' && event.delta.type === 'thinking_delta') {
    received.thinking = (received.thinking ?? '') + event.delta.thinking;
  }
  if (event.type === 'message_delta') {
    const totals = Object.entries(event.usage ?? {}).filter(([, count]) => count);
    received.counts = { ...received.counts, ...Object.fromEntries(totals) };
    received.stopReason = event.delta.stop_reason ?? 'end_turn';
  }
}

/** Whatever the server did not count is estimated, so that no call is free. */
function countUsage({ text, thinking, counts = {}, stopReason }: Received, { settings, prompt }: ModelRequest): Usage {
  // What is shown of the thinking is a summary at most.
  const thought = thinking === undefined ? 0 : Math.max(estimateTokens(thinking), estimateThinkingTokens(settings));
  const read = counts.cache_read_input_tokens ?? 0;
  const written = counts.cache_creation_input_tokens ?? 0;
  return {
    input_tokens: (counts.input_tokens ?? promptTokens(prompt)) + read + written,
    output_tokens: (stopReason ? counts.output_tokens : undefined) ?? estimateTokens(text) + thought,
    ...(read + written > 0 && { cache_read_tokens: read, cache_write_tokens: written }),
  };
}

function userContent({ user, stableLength }: Prompt): string | Anthropic.TextBlockParam[] {
  if (!stableLength || user.slice(stableLength).trim() === '') return user;
  return [
    { type: 'text', text: user.slice(0, stableLength), cache_control: { type: 'ephemeral' } },
    { type: 'text', text: user.slice(stableLength) },
  ];
}

async function probe(caller: Caller): Promise<undefined> {
  const { model } = caller.settings;
  try {
    await withClient(caller, (client) => client.models.retrieve(model));
  } catch (error) {
    if (!(error instanceof ModelError) || error.kind !== 'unavailable') throw error;
    // A gateway may not describe its models. Counting tokens is free too, and tries the same key and model.
    const messages = [{ role: 'user' as const, content: 'ping' }];
    await withClient(caller, (client) => client.messages.countTokens({ model, messages })).catch(() => {
      throw error;
    });
  }
}

async function withClient<T>(
  { settings, env, signal }: Caller,
  work: (client: Anthropic) => Promise<T>,
  usage?: () => Usage | undefined,
): Promise<T> {
  const endpoint = anthropicEndpoint(settings, env);
  const { Anthropic } = await import('@anthropic-ai/sdk');
  return withConnection({ endpoint, settings, env, signal, usage }, (fetch) =>
    work(
      new Anthropic({
        baseURL: endpoint.baseURL,
        // The real key is among the endpoint's headers. Any key here keeps the SDK from searching the machine for one.
        apiKey: 'unused',
        // Temporal retries, and the connection keeps the time.
        maxRetries: 0,
        streamIdleTimeout: null,
        logLevel: 'off',
        openTelemetry: false,
        fetch,
      }),
    ),
  );
}
