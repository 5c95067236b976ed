import { readUsualFields } from '../hooks/hook-input.js';
import type { Client } from './client.js';
import { OPENCODE_PLUGIN } from './opencode-plugin.js';
import { GATE_TIMEOUT_SECONDS } from './usual.js';

export const opencode: Client = {
  name: 'opencode',
  title: 'OpenCode',
  events: { 'user-prompt-submit': 'chat.message', 'session-start': 'session.created', stop: 'session.idle' },
  servers: {
    file: 'opencode.json',
    allowsComments: true,
    // It writes this into a file that lacks it.
    seed: { $schema: 'https://opencode.ai/config.json' },
    format: 'json',
    key: 'mcp',
    describe: (command) => ({ command }),
    defaults: { type: 'local', timeout: GATE_TIMEOUT_SECONDS * 1000 },
  },
  ownFiles: [OPENCODE_PLUGIN],
  nextStep: 'Start OpenCode again.',
  shellVariable: 'OPENCODE',
  read: readUsualFields,
  write: (answer) => ({ lines: [answer] }),
};
