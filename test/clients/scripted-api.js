// A model API on loopback that plays a script for each conversation, tool calls included.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text as readText } from 'node:stream/consumers';
import { WIRE_FORMATS } from './wire-formats.js';

/**
 * `scripts` maps words of a prompt to its replies in order; the last one repeats. A parent goes before its subagent.
 * A reply is a text, `{ tool, input }`, or an async function that gives either.
 * `heard` has, under the same words, the conversation of each request as JSON, and `offered` the tools of each.
 */
export async function startScriptedApi(scripts) {
  const heard = Object.fromEntries(Object.keys(scripts).map((words) => [words, []]));
  const offered = [];
  let calls = 0;
  const server = createServer(async (request, response) => {
    const format = WIRE_FORMATS.find(({ path }) => path.test(request.url.split('?')[0]));
    if (!format) return void response.writeHead(404).end();
    const body = JSON.parse(await readText(request));
    const conversation = JSON.stringify(format.conversation(body));
    // A request without tools is the client's own, such as for a title.
    const words = body.tools?.length > 0 && Object.keys(scripts).find((each) => conversation.includes(each));
    if (words) offered.push(JSON.stringify(body.tools));
    const step = words ? scripts[words][Math.min(heard[words].push(conversation), scripts[words].length) - 1] : 'OK';
    const reply = typeof step === 'function' ? await step() : step;
    const stream = format.stream(reply.tool ? reply : { text: reply }, ++calls);
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(stream);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    heard,
    offered,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
