// Stand-ins for Ollama, the Anthropic API and a server of OpenAI's protocol, on loopback, for the real clients to talk to.
//
//   const server = await startOllamaStandIn(['first reply', { error: 'queue_full' }, 'third reply']);
//   // OLLAMA_HOST, or ANTHROPIC_BASE_URL with any ANTHROPIC_API_KEY, is server.url
//   await server.close();
//
// A script is one step or a list of steps. Each model call takes the next step, and the last step repeats.
// A step is one of:
//   'text'                      a streamed reply
//   { text, stop, usage }       stop: 'cut_off' or 'refused'; usage: { input_tokens, output_tokens }, by default 100 and 20
//   { text, thinking }          the model thinks first; Claude hides it when it is ''. It also goes with 'stalls'
//   { text, single: true }      one JSON body, although a stream was asked for
//   { error: NAME }             a name from the server's table of errors below, or, for every server:
//                                 'in_stream'  an error after the first words of a 200 stream
//                                 'dropped'    the connection closes after the first words
//                                 'stalls'     nothing follows the first words
//                                 'hang'       no answer at all
//   { status, body, headers }   any other answer
//   (request) => step           a step chosen from the request; may be async
//
// `requests` lists the model calls as { path, headers, body, prompt }, where `prompt` is all the text that was sent.
// Probes, as `doctor` makes them, take no step and are listed in `probes`. They fail when the first step is an error
// about the model or the key. Options, as a second argument: { models, contextLength, bare }. With `models`, only
// those exist; `bare` leaves out /api/show and /v1/models. For Ollama, a model may be a whole entry of /api/tags,
// and `loaded` is what /api/ps lists.
//
// Ollama's stand-in answers /api/embed only with the option `embeddings`: true for `wordVector`, or a function from a
// text to a vector, or to a step such as { error: 'server_error' }. `embedded` lists the texts. They take no step.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text as readText } from 'node:stream/consumers';

const USAGE = { input_tokens: 100, output_tokens: 20 };

const OLLAMA_ERRORS = {
  missing_model: { status: 404, body: { error: 'model not found' } },
  queue_full: { status: 503, body: { error: 'server busy, please try again.  maximum pending requests exceeded' } },
  too_long: { status: 400, body: { error: 'the input length exceeds the context length' } },
  out_of_memory: { status: 500, body: { error: 'model requires more system memory (18 GiB) than is available' } },
  load_failed: {
    status: 500,
    body: { error: 'llama-server process has terminated: exit status 1: cudaMalloc failed: out of memory' },
  },
  cannot_think: { status: 400, body: { error: '"coder" does not support thinking' } },
  server_error: { status: 500, body: { error: 'llama runner process has terminated' } },
};

const apiError = (status, type, message, headers) => ({
  status,
  headers,
  body: { type: 'error', error: { type, message } },
});
const ANTHROPIC_ERRORS = {
  bad_key: apiError(401, 'authentication_error', 'invalid x-api-key'),
  missing_model: apiError(404, 'not_found_error', 'model not found'),
  rate_limit: apiError(429, 'rate_limit_error', 'Too many requests', { 'retry-after': '1' }),
  spend_limit: apiError(429, 'rate_limit_error', 'You have reached your monthly spend limit.'),
  no_effort: apiError(400, 'invalid_request_error', 'This model does not support the effort parameter.'),
  overloaded: apiError(529, 'overloaded_error', 'Overloaded'),
  too_long: apiError(400, 'invalid_request_error', 'prompt is too long: 250000 tokens > 200000 maximum'),
  server_error: apiError(500, 'api_error', 'Internal server error'),
};

const openAiError = (status, code, message, headers) => ({ status, headers, body: { error: { message, code } } });
const OPENAI_ERRORS = {
  bad_key: openAiError(401, 'invalid_api_key', 'Invalid API Key'),
  missing_model: openAiError(404, 'model_not_found', 'The model does not exist.'),
  rate_limit: openAiError(429, 'rate_limit_exceeded', 'Rate limit reached', { 'retry-after': '1' }),
  spend_limit: openAiError(429, 'insufficient_quota', 'You exceeded your current quota.'),
  too_long: openAiError(400, 400, 'request (9000 tokens) exceeds the available context size (4096 tokens)'),
  server_error: openAiError(500, 500, 'Internal server error'),
};

/** Counts a text's words in 256 buckets, so texts are close when they share words. It knows no meaning. */
export function wordVector(text) {
  const vector = Array.from({ length: 256 }, () => 0);
  for (const word of text.toLowerCase().match(/\w+/g) ?? []) vector[createHash('sha256').update(word).digest()[0]]++;
  return vector;
}

export function startOllamaStandIn(
  script,
  { models, contextLength = 32_768, bare = false, embeddings, loaded = [] } = {},
) {
  const installed = models?.map((model) => (model.name ? model : { name: model, model }));
  const findInstalled = (model) => installed?.find(({ name }) => name === model);
  const line = (value) => `${JSON.stringify(value)}\n`;
  const whole = ({ text, stop, usage }) => ({
    message: { role: 'assistant', content: text },
    done: true,
    done_reason: stop === 'cut_off' ? 'length' : 'stop',
    prompt_eval_count: usage.input_tokens,
    eval_count: usage.output_tokens,
  });
  return startStandIn(script, {
    callPath: '/api/chat',
    embed: embeddings === true ? wordVector : embeddings,
    errors: OLLAMA_ERRORS,
    streamType: 'application/x-ndjson',
    streamError: line({ error: 'an error was encountered while running the model' }),
    whole,
    opening: ({ thinking }) =>
      thinking ? line({ message: { role: 'assistant', content: '', thinking }, done: false }) : '',
    piece: (content) => line({ message: { role: 'assistant', content }, done: false }),
    closing: (reply) => line(whole({ ...reply, text: '' })),
    refusal: ({ body }) => (models && body.model && !findInstalled(body.model) ? 'missing_model' : undefined),
    probe({ path, body }) {
      if (path === '/api/tags') return { models: installed ?? [] };
      if (bare) return undefined;
      if (path === '/api/ps') return { models: loaded };
      const { capabilities } = findInstalled(body.model) ?? {};
      return path === '/api/show' && { model_info: { 'llama.context_length': contextLength }, capabilities };
    },
  });
}

export function startAnthropicStandIn(script, { models, bare = false } = {}) {
  const event = (type, fields) => `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`;
  const stopReason = (stop) => ({ cut_off: 'max_tokens', refused: 'refusal' })[stop] ?? 'end_turn';
  const think = (thinking) =>
    event('content_block_start', { index: 0, content_block: { type: 'thinking', thinking: '' } }) +
    event('content_block_delta', { index: 0, delta: { type: 'thinking_delta', thinking } }) +
    event('content_block_stop', { index: 0 });
  const message = { id: 'msg_1', type: 'message', role: 'assistant' };
  return startStandIn(script, {
    callPath: '/v1/messages',
    errors: ANTHROPIC_ERRORS,
    streamType: 'text/event-stream',
    streamError: event('error', ANTHROPIC_ERRORS.overloaded.body),
    whole: ({ text, stop, usage }) => ({
      ...message,
      content: [{ type: 'text', text }],
      stop_reason: stopReason(stop),
      usage,
    }),
    opening: ({ usage, thinking }) =>
      event('message_start', { message: { ...message, content: [], usage: { ...usage, output_tokens: 1 } } }) +
      (thinking === undefined ? '' : think(thinking)) +
      event('content_block_start', { index: 0, content_block: { type: 'text', text: '' } }),
    piece: (text) => event('content_block_delta', { index: 0, delta: { type: 'text_delta', text } }),
    closing: ({ stop, usage }) =>
      event('content_block_stop', { index: 0 }) +
      event('message_delta', {
        delta: { stop_reason: stopReason(stop) },
        usage: { output_tokens: usage.output_tokens },
      }) +
      event('message_stop'),
    refusal({ path, headers, body }) {
      const model = body.model ?? path.split('/').at(-1);
      if (!headers['x-api-key'] && !headers.authorization) return 'bad_key';
      return model === 'claude-sonnet-4-20250514' || models?.includes(model) === false ? 'missing_model' : undefined;
    },
    probe({ path }) {
      if (path === '/v1/messages/count_tokens') return { input_tokens: 1 };
      return path.startsWith('/v1/models/') && !bare ? { type: 'model', id: path.split('/').at(-1) } : undefined;
    },
  });
}

/** With the option `key`, it refuses any other. */
export function startOpenAiStandIn(script, { models = [], contextLength, key } = {}) {
  const event = (value) => `data: ${JSON.stringify(value)}\n\n`;
  const finish = (stop) => ({ cut_off: 'length', refused: 'content_filter' })[stop] ?? 'stop';
  const counts = (usage) => ({ prompt_tokens: usage.input_tokens, completion_tokens: usage.output_tokens });
  return startStandIn(script, {
    callPath: '/v1/chat/completions',
    errors: OPENAI_ERRORS,
    streamType: 'text/event-stream',
    streamError: event(OPENAI_ERRORS.server_error.body),
    whole: ({ text, stop, usage }) => ({
      choices: [{ message: { role: 'assistant', content: text }, finish_reason: finish(stop) }],
      usage: counts(usage),
    }),
    opening: () => event({ choices: [{ delta: { role: 'assistant', content: null }, finish_reason: null }] }),
    piece: (content) => event({ choices: [{ delta: { content }, finish_reason: null }] }),
    closing: ({ stop, usage }) =>
      `${event({ choices: [{ delta: {}, finish_reason: finish(stop) }] })}${event({ choices: [], usage: counts(usage) })}data: [DONE]\n\n`,
    refusal: ({ headers }) => (key && headers.authorization !== `Bearer ${key}` ? 'bad_key' : undefined),
    probe: ({ path }) => path === '/v1/models' && { data: models.map((id) => ({ id, max_model_len: contextLength })) },
  });
}

async function startStandIn(script, api) {
  const steps = [script].flat();
  const requests = [];
  const probes = [];
  const embedded = [];

  async function stepFor(request) {
    const isCall = request.path === api.callPath;
    (isCall ? requests : probes).push(request);
    const refusal = api.refusal(request);
    if (refusal) return { error: refusal };
    if (request.path === '/api/embed' && api.embed) {
      embedded.push(...request.body.input);
      const embeddings = request.body.input.map((text) => api.embed(text));
      return embeddings.find((vector) => !Array.isArray(vector)) ?? { status: 200, body: { embeddings } };
    }
    if (!isCall) {
      if (['missing_model', 'bad_key'].includes(steps[0]?.error)) return steps[0];
      const body = api.probe(request);
      return body ? { status: 200, body } : { status: 404, body: '404 page not found' };
    }
    const next = steps[Math.min(requests.length, steps.length) - 1];
    const step = typeof next === 'function' ? await next(request) : next;
    return typeof step === 'string' ? { text: step } : step;
  }

  const server = createServer(async (incoming, response) => {
    const body = JSON.parse((await readText(incoming)) || '{}');
    const parts = [...(body.system ? [body.system] : []), ...(body.messages ?? []).map(({ content }) => content)];
    const prompt = parts
      .map((part) =>
        [part]
          .flat()
          .map((block) => block.text ?? block)
          .join(''),
      )
      .join('\n');
    answer(response, await stepFor({ path: incoming.url.split('?')[0], headers: incoming.headers, body, prompt }), api);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  server.unref();
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    probes,
    embedded,
    async close() {
      server.close();
      server.closeAllConnections();
      await once(server, 'close');
    },
  };
}

function answer(response, step, api) {
  if (step.error === 'hang') return;
  const reply = { text: '', usage: USAGE, ...step };
  const plain = api.errors[step.error] ?? (step.single ? { status: 200, body: api.whole(reply) } : step);
  if (plain.status) {
    const isText = typeof plain.body === 'string';
    response.writeHead(plain.status, { 'content-type': isText ? 'text/plain' : 'application/json', ...plain.headers });
    response.end(isText ? plain.body : JSON.stringify(plain.body, null, 2));
    return;
  }
  response.writeHead(200, { 'content-type': api.streamType });
  response.write(api.opening(reply));
  if (step.error === 'in_stream') response.end(api.piece('The fault is') + api.streamError);
  else if (step.error === 'dropped') response.write(api.piece('The fault is'), () => response.destroy());
  else if (step.error === 'stalls') response.write(api.piece('The fault is'));
  else if (step.error) throw new Error(`The stand-in has no error named ${step.error}.`);
  else response.end((reply.text.match(/[^]{1,40}/gu) ?? []).map(api.piece).join('') + api.closing(reply));
}
