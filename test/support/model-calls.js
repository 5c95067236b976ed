// Calls a provider directly, against its stand-in.
import { modelProviders } from '../../platform/models/registry.js';
import { startAnthropicStandIn, startOllamaStandIn, startOpenAiStandIn } from './model-servers.js';

export const PROMPT = { system: 'You fix bugs.', user: 'Fix it.' };
const STAND_INS = { ollama: startOllamaStandIn, anthropic: startAnthropicStandIn, openai: startOpenAiStandIn };
const servers = [];

export function closeStandIns() {
  return Promise.all(servers.splice(0).map((server) => server.close()));
}

export async function connect(provider, script, { options, settings: changes, env: variables } = {}) {
  const server = await STAND_INS[provider](script, options);
  servers.push(server);
  const settings = { provider, model: 'coder', timeout_seconds: 30, configKey: 'tier9', ...changes };
  const env = {
    OLLAMA_HOST: server.url,
    ANTHROPIC_BASE_URL: server.url,
    ANTHROPIC_API_KEY: 'dummy-key',
    OPENAI_BASE_URL: server.url,
    ...variables,
  };
  return {
    server,
    settings,
    env,
    complete: (request) => modelProviders[provider].complete({ settings, env, prompt: PROMPT, ...request }),
    check: () => modelProviders[provider].check(settings, env),
  };
}
