import type { ChatRequest, ChatResponse } from 'ollama';
import { runProbe } from './connection.js';
import {
  contextAdvice,
  promptBudget,
  refuseCutPrompt,
  replyBudget,
  resolveContextTokens,
  smallContextComplaint,
} from './context-window.js';
import { ModelError, type ModelReply, type ModelSettings, nameModelKey, temperatureFor, type Usage } from './model.js';
import { explainStreamError, type OllamaCaller, ollamaEndpoint, withClient } from './ollama-client.js';
import {
  chooseSubstitute,
  findModel,
  ignoreModelError,
  type ListedModel,
  listInstalled,
  readLoadedContext,
  readModelFacts,
} from './ollama-inventory.js';
import type { ModelProvider, ModelRequest } from './provider.js';
import { estimateTokens, promptTokens } from './tokens.js';

/** No model that can chat was trained on less. */
const SMALLEST_CONTEXT_TOKENS = 2048;

export const ollama: ModelProvider = {
  editFormat: 'whole',
  promptBudget,
  requireSetup: ollamaEndpoint,
  check: (given, env, signal) => runProbe(given, (settings) => probe({ settings, env, signal })),
  complete,
};

/** A reply as far as it has arrived. */
interface Received {
  text: string;
  thinking: string;
  last: Partial<ChatResponse>;
}

async function complete(request: ModelRequest): Promise<ModelReply> {
  const { settings, prompt, env } = request;
  const [installed, loadedContext = 0] = await Promise.all([listInstalled(request), readLoadedContext(request)]);
  // Any other size than the loaded one reloads the model, so a larger one is used as it is.
  const contextTokens = Math.max(resolveContextTokens(settings), loadedContext);
  const body = buildRequestBody(request, contextTokens, chooseThink(settings, findModel(installed, settings.model)));
  const { text, thinking, last } = await chat({ ...request, substitute: chooseSubstitute(installed) }, body);
  const usage = {
    input_tokens: last.prompt_eval_count ?? promptTokens(prompt),
    output_tokens: last.eval_count ?? estimateTokens(thinking + text),
  };
  const { label } = ollamaEndpoint(settings, env);
  refuseCutPrompt(label, { ...settings, context_tokens: contextTokens }, prompt, usage);
  if (last.done_reason !== 'length') {
    await refuseShiftedContext(request, label, contextTokens, usage);
    return { text, usage, stop: 'complete' };
  }
  if (text.trim() || !thinking) return { text, usage, stop: 'cut_off' };
  const advice = `${adviseOnThinking(settings)}, or raise ${settings.configKey}.context_tokens.`;
  throw new ModelError('timeout', `${settings.model} thought until no room was left for a reply. ${advice}`, { usage });
}

/** Left unset, a model that can think does, at the cost of the reply's room and time. Every model accepts `false`. */
function chooseThink({ think, model }: ModelSettings, listed?: ListedModel): ModelSettings['think'] {
  // gpt-oss ignores `false`, and can only be told to think little.
  return think || (/gpt-?oss/i.test(listed?.details?.family ?? model) ? 'low' : false);
}

function buildRequestBody({ settings, prompt }: ModelRequest, contextTokens: number, think: ModelSettings['think']) {
  // `shift` is left out: Ollama fixes it as it loads a model, and would reload for each turn of a client that differs.
  return {
    model: settings.model,
    messages: [
      { role: 'system', content: prompt.system },
      { role: 'user', content: prompt.user },
    ],
    options: { num_ctx: contextTokens, num_predict: replyBudget(settings), temperature: temperatureFor(prompt) },
    // The client's type lacks `max`.
    think: think as ChatRequest['think'],
    // Or Ollama drops the start of a long prompt and says nothing.
    truncate: false,
  };
}

async function chat(caller: OllamaCaller, body: ChatRequest): Promise<Received> {
  const received: Received = { text: '', thinking: '', last: {} };
  try {
    await withClient(caller, async (client, endpoint) => {
      try {
        for await (const part of await client.chat({ ...body, stream: true })) {
          received.text += part.message?.content ?? '';
          received.thinking += part.message?.thinking ?? '';
          received.last = part;
        }
      } catch (error) {
        throw explainStreamError(endpoint, error);
      }
    });
    return received;
  } catch (error) {
    if (!(error instanceof ModelError) || error.kind !== 'timeout' || !received.thinking) throw error;
    throw new ModelError(
      'timeout',
      `${error.message} It spent time on thinking. ${adviseOnThinking(caller.settings)}.`,
    );
  }
}

function adviseOnThinking(settings: ModelSettings): string {
  return settings.think
    ? `Set ${settings.configKey}.think to false`
    : `Set ${nameModelKey(settings)} to a model that can stop thinking`;
}

/** When a reply fills the context, Ollama makes room by dropping the start of the prompt. Only the counts show it. */
async function refuseShiftedContext(caller: OllamaCaller, label: string, asked: number, usage: Usage): Promise<void> {
  const used = usage.input_tokens + usage.output_tokens;
  // Ollama gives a model no more context than it was trained on, whatever was asked for.
  const facts = used > SMALLEST_CONTEXT_TOKENS ? await readModelFacts(caller).catch(ignoreModelError) : undefined;
  const held = Math.min(asked, facts?.trainedContext ?? asked);
  if (used <= held) return;
  const problem = `${label} dropped part of the prompt, which with the reply took ${used} tokens of ${held}.`;
  throw new ModelError('too_long', `${problem} ${contextAdvice(caller.settings)}`, { usage });
}

async function probe(caller: OllamaCaller): Promise<string | undefined> {
  const { settings } = caller;
  const installed = await listInstalled(caller);
  try {
    const { trainedContext, canThink } = await readModelFacts({ ...caller, substitute: chooseSubstitute(installed) });
    if (settings.think && canThink === false)
      return `${settings.model} cannot think. Remove ${settings.configKey}.think.`;
    return smallContextComplaint(settings, trainedContext);
  } catch (error) {
    // A compatible server may lack /api/show, and list its models all the same.
    if (error instanceof ModelError && error.kind !== 'timeout' && findModel(installed, settings.model))
      return undefined;
    throw error;
  }
}
