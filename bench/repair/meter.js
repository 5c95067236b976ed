// Stands between a tool and Ollama, so that every tool has the same limits and is counted in the same way.
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { text } from 'node:stream/consumers';

export const CONTEXT_TOKENS = 16_384;

/** Resolves to `{ url, calls, errors, stop }`. A call is `{ messages, reply, input, output }`. */
export async function startMeter(ollamaUrl, { iterations, replyTokens }) {
  const calls = [];
  const errors = [];
  async function relay(incoming, outgoing) {
    let body = await text(incoming);
    const chat = incoming.url === '/api/chat' ? JSON.parse(body) : undefined;
    if (chat && calls.length >= iterations) {
      // An error would be retried for a minute, and a reply with no edit ends a tool's loop.
      const message = { role: 'assistant', content: 'The iteration limit is reached.' };
      const last = JSON.stringify({ model: chat.model, message, done: true, done_reason: 'stop' });
      return outgoing.writeHead(200, { 'content-type': 'application/json' }).end(`${last}\n`);
    }
    if (chat) {
      const limit = Math.min(chat.options?.num_predict ?? Infinity, replyTokens);
      const options = { ...chat.options, num_ctx: CONTEXT_TOKENS, num_predict: limit, seed: calls.length + 1 };
      body = JSON.stringify({ ...chat, options });
    }
    const upstream = request(ollamaUrl + incoming.url, { method: incoming.method }).end(body);
    const [response] = await once(upstream, 'response');
    const answer = await text(response);
    if (chat) calls.push({ messages: chat.messages, ...readAnswer(answer) });
    outgoing.writeHead(response.statusCode, { 'content-type': response.headers['content-type'] }).end(answer);
  }
  const server = createServer((incoming, outgoing) =>
    relay(incoming, outgoing).catch((error) => {
      errors.push(error.message);
      outgoing.writeHead(400).end(JSON.stringify({ error: error.message }));
    }),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}`, calls, errors, stop };
}

function readAnswer(answer) {
  const parts = answer
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const last = parts.at(-1);
  if (!last.done) throw new Error(`Ollama answered ${JSON.stringify(last)}`);
  const reply = parts.map(({ message }) => message.content).join('');
  return { reply, input: last.prompt_eval_count, output: last.eval_count };
}
