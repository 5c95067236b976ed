// The three model APIs that the clients speak: where a request keeps its conversation, and how a reply is streamed.
const named = (events) => events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('');

const messages = {
  path: /\/messages$/,
  conversation: (request) => request.messages,
  stream(reply, number) {
    const usage = { input_tokens: 10, output_tokens: 10 };
    const [block, delta] = reply.tool
      ? [
          { type: 'tool_use', id: `toolu_${number}`, name: reply.tool, input: {} },
          { type: 'input_json_delta', partial_json: JSON.stringify(reply.input) },
        ]
      : [
          { type: 'text', text: '' },
          { type: 'text_delta', text: reply.text },
        ];
    const message = { id: `msg_${number}`, type: 'message', role: 'assistant', model: 'scripted', content: [], usage };
    return named([
      { type: 'message_start', message },
      { type: 'content_block_start', index: 0, content_block: block },
      { type: 'content_block_delta', index: 0, delta },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: reply.tool ? 'tool_use' : 'end_turn' }, usage },
      { type: 'message_stop' },
    ]);
  },
};

const responses = {
  path: /\/responses$/,
  conversation: (request) => request.input,
  stream({ tool, namespace, input, text }, number) {
    const item = tool
      ? { type: 'function_call', call_id: `call_${number}`, name: tool, namespace, arguments: JSON.stringify(input) }
      : { type: 'message', id: `msg_${number}`, role: 'assistant', content: [{ type: 'output_text', text }] };
    const response = { id: `resp_${number}`, usage: { input_tokens: 10, output_tokens: 10, total_tokens: 20 } };
    return named([
      { type: 'response.created', response },
      { type: 'response.output_item.done', item },
      { type: 'response.completed', response },
    ]);
  },
};

const generateContent = {
  path: /:streamGenerateContent$/,
  conversation: (request) => request.contents,
  stream({ tool, input, text }) {
    const parts = [tool ? { functionCall: { name: tool, args: input } } : { text }];
    return `data: ${JSON.stringify({ candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }] })}\n\n`;
  },
};

export const WIRE_FORMATS = [messages, responses, generateContent];
