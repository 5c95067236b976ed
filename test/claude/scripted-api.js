// A Messages API on loopback that plays a script for each conversation, tool calls included.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text as readText } from 'node:stream/consumers';

/**
 * `scripts` maps words of a conversation's first message to its replies in order; the last one repeats.
 * A reply is a text, `{ tool, input }`, or an async function that gives either.
 * `heard` has, under the same words, the messages of each request as JSON.
 */
export async function startScriptedApi(scripts) {
  const heard = Object.fromEntries(Object.keys(scripts).map((words) => [words, []]));
  let calls = 0;
  const server = createServer(async (request, response) => {
    const { messages, tools } = JSON.parse((await readText(request)) || '{}');
    if (request.url.split('?')[0] !== '/v1/messages') return void response.writeHead(404).end();
    const opening = JSON.stringify(messages[0]);
    const words = tools?.length > 0 && Object.keys(scripts).find((each) => opening.includes(each));
    const step = words
      ? scripts[words][Math.min(heard[words].push(JSON.stringify(messages)), scripts[words].length) - 1]
      : 'OK';
    const reply = typeof step === 'function' ? await step() : step;
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(streamOf(reply, ++calls));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    heard,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

function streamOf(reply, number) {
  const usage = { input_tokens: 10, output_tokens: 10 };
  const [block, delta] = reply.tool
    ? [
        { type: 'tool_use', id: `toolu_${number}`, name: reply.tool, input: {} },
        { type: 'input_json_delta', partial_json: JSON.stringify(reply.input) },
      ]
    : [
        { type: 'text', text: '' },
        { type: 'text_delta', text: reply },
      ];
  const message = { id: `msg_${number}`, type: 'message', role: 'assistant', model: 'scripted', content: [], usage };
  return [
    { type: 'message_start', message },
    { type: 'content_block_start', index: 0, content_block: block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: reply.tool ? 'tool_use' : 'end_turn' }, usage },
    { type: 'message_stop' },
  ]
    .map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`)
    .join('');
}
