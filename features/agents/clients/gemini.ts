import { readText, readUsualFields } from '../hooks/hook-input.js';
import type { Client } from './client.js';
import { GATE_TIMEOUT_SECONDS, splitCommand, writeUsualAnswer } from './usual.js';

const SETTINGS = { file: '.gemini/settings.json', allowsComments: true };

export const gemini: Client = {
  name: 'gemini',
  title: 'Gemini CLI',
  events: { 'user-prompt-submit': 'BeforeAgent', 'session-start': 'SessionStart', stop: 'AfterAgent' },
  hooks: {
    ...SETTINGS,
    isGrouped: true,
    commandKey: 'command',
    timeout: { key: 'timeout', unitsPerSecond: 1000, defaultSeconds: 60 },
    // It takes any other failure for a block, so a teammate who lacks sentinel could send no prompt.
    suffix: ' || exit 1',
    offSwitch: { path: ['hooksConfig', 'enabled'], value: false },
  },
  servers: {
    ...SETTINGS,
    format: 'json',
    key: 'mcpServers',
    describe: splitCommand,
    defaults: { timeout: GATE_TIMEOUT_SECONDS * 1000 },
  },
  nextStep: "Start Gemini CLI in the repository's top folder, and trust that folder.",
  shellVariable: 'GEMINI_CLI',
  read(fields, name) {
    // The first prompt carries what the session's start answered.
    const prompt = readText(fields.prompt)?.replace(/^<hook_context>[^]*?<\/hook_context>/, '');
    return readUsualFields({ ...fields, prompt }, name);
  },
  write(answer, name) {
    // Even an empty answer is printed, or it would read stderr instead.
    return { lines: [writeUsualAnswer(answer, this.events[name])] };
  },
};
