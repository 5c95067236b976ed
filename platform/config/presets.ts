// The coding clients that `sentinel run` can start, and how to read what they print.

/** Where in an event each thing stands, as dotted paths. The numbers at several paths add up. */
export interface EventFields {
  text?: string;
  /** An event that has this reports that the agent's turn failed. */
  error?: string;
  input?: string[];
  output?: string[];
  costUsd?: string;
}

export interface AgentPreset {
  /** A shell line that takes the prompt on stdin and edits the current folder, with nobody watching. */
  command: string;
  /** Keys that may be set for repairs, and that the client would bill in place of its login. */
  withheldKeys?: string[];
  /** Other variables that it must not see. */
  unset?: string[];
  /** For a client that prints a JSON object a line: the events that matter, by their `type`. */
  events?: Record<string, EventFields>;
  /** For one that prints text: its line on spending, with groups named `input`, `output` and `costUsd`. */
  spendLine?: RegExp;
}

const AIDER_FLAGS = [
  '--message-file /dev/stdin --yes-always --no-auto-commits --no-dirty-commits --no-gitignore',
  '--no-check-update --no-analytics --no-detect-urls --chat-history-file /dev/null --input-history-file /dev/null',
  // `--yes-always` would agree to open a browser for each of these.
  '--no-show-model-warnings --no-show-release-notes',
].join(' ');

const PRESETS = {
  claude: {
    // `claude -p` runs the repository's hooks, which would call sentinel again.
    command: `claude -p --permission-mode acceptEdits --settings '{"disableAllHooks":true}' --output-format stream-json --verbose`,
    withheldKeys: ['ANTHROPIC_API_KEY'],
    // It takes this to mean that it was started inside itself.
    unset: ['CLAUDECODE'],
    events: {
      result: {
        text: 'result',
        input: ['usage.input_tokens', 'usage.cache_creation_input_tokens', 'usage.cache_read_input_tokens'],
        output: ['usage.output_tokens'],
        costUsd: 'total_cost_usd',
      },
    },
  },
  codex: {
    command: 'codex exec --sandbox workspace-write --json -',
    withheldKeys: ['OPENAI_API_KEY'],
    events: {
      'item.completed': { text: 'item.text' },
      'turn.completed': { input: ['usage.input_tokens'], output: ['usage.output_tokens'] },
      'turn.failed': { error: 'error.message' },
    },
  },
  // The way of logging in that the user chose outranks any key, so none is withheld.
  gemini: {
    command: 'gemini --approval-mode auto_edit --skip-trust --output-format stream-json',
    events: {
      error: { text: 'message' },
      result: { error: 'error.message', input: ['stats.input_tokens'], output: ['stats.output_tokens'] },
    },
  },
  // Its JSON events count no tokens.
  copilot: {
    command: 'copilot --allow-tool write --no-ask-user',
    spendLine: /^Tokens +↑ (?<input>[\d.]+[km]?)[^↓]*↓ (?<output>[\d.]+[km]?)/i,
  },
  cursor: {
    command: 'cat | cursor-agent -p --force --trust --output-format stream-json',
    events: {
      result: {
        text: 'result',
        input: ['usage.inputTokens', 'usage.cacheReadTokens', 'usage.cacheWriteTokens'],
        output: ['usage.outputTokens'],
      },
    },
  },
  opencode: {
    command: 'opencode run --format json',
    withheldKeys: ['ANTHROPIC_API_KEY', 'OPENAI_API_KEY'],
    events: {
      text: { text: 'part.text' },
      error: { error: 'error.data.message' },
      step_finish: {
        input: ['part.tokens.input', 'part.tokens.cache.read', 'part.tokens.cache.write'],
        output: ['part.tokens.output', 'part.tokens.reasoning'],
        costUsd: 'part.cost',
      },
    },
  },
  // It has no login, so it needs the keys.
  aider: {
    // No flag moves Aider's cache. `cat` makes stdin a pipe: Node hands over a socket, which /dev/stdin cannot open.
    command: `trap 'rm -rf .aider.tags.cache.v*' EXIT; cat | aider ${AIDER_FLAGS}`,
    spendLine:
      /^(?=Tokens: |Cost: )(?:Tokens: (?<input>[\d.]+k?) sent.* (?<output>[\d.]+k?) received\. ?)?(?:Cost: \$(?<costUsd>[\d.]+) message)?/,
  },
} satisfies Record<string, AgentPreset>;

export type PresetName = keyof typeof PRESETS;
export const AGENT_PRESETS: Record<PresetName, AgentPreset> = PRESETS;
export const PRESET_NAMES = Object.keys(PRESETS) as PresetName[];
