// The variables that hold the key of a model or a coding agent.
import type { Environment } from '../models/model.js';
import { splitWords } from './names.js';

const PROVIDERS =
  'ANTHROPIC|OPENAI|AZURE_(?:OPENAI|AI|API)|GEMINI|GOOGLE_GEN(?:AI|ERATIVE_AI)|VERTEX(?:AI)?|OLLAMA|OPENROUTER|LITELLM|LLM|MISTRAL|CODESTRAL|DEEPSEEK|GROQ|XAI|COHERE|TOGETHER(?:AI)?|FIREWORKS|PERPLEXITY(?:AI)?|CEREBRAS|MOONSHOT|DASHSCOPE';
const AGENTS = 'CLAUDE|CODEX|AIDER|CURSOR|COPILOT|OPENCODE|OPENHANDS|GOOSE|CLINE|QWEN|KIMI|TEMPORAL|SENTINEL_PAYLOAD';
/** A tool's variables start with its name. One that a project has named, such as `SHOP_OPENAI_KEY`, is the project's. */
const OWNER = new RegExp(`^(?:${PROVIDERS}|${AGENTS})_|^AWS_\\w*BEDROCK`);
const CREDENTIAL = /(?:^|_)(?:(?:API)?KEY|TOKEN|SECRET|PASSWORD|AUTH|HEADERS|CERT|META)(?:_|$)/;

export function isAgentKey(name: string): boolean {
  return OWNER.test(name) && CREDENTIAL.test(name);
}

/** The API keys that are named after the programs which these commands start, so that no list has to know them. */
export function findProgramKeys(env: Environment, commands: string[]): string[] {
  const prefixes = commands.flatMap((command) =>
    splitWords(findProgram(command) ?? '')
      .slice(0, 1)
      .map((word) => `${word.toUpperCase()}_`),
  );
  return Object.keys(env).filter(
    (name) => name.endsWith('_API_KEY') && prefixes.some((prefix) => name.startsWith(prefix)),
  );
}

/** The name of the program that a shell line starts. */
export function findProgram(command: string): string | undefined {
  return /^\s*(?:(?:\w+=\S*|env|exec|npx|bunx|uvx|-\S+)\s+)*(?:\S*\/)?([\w-]+)(?:[\s@]|$)/.exec(command)?.[1];
}
