// How each real client is pointed at a scripted API, with its telemetry and its update checks off.
// `home` gives the files of its throw-away home. `shell` and `verify` are the tool calls that a model would make.
const KEY = 'dummy-key';

export const REAL_CLIENTS = {
  claude: {
    npm: '@anthropic-ai/claude-code',
    program: '@anthropic-ai/claude-code/cli-wrapper.cjs',
    args: (prompt) => [
      '-p',
      prompt,
      '--output-format=stream-json',
      '--verbose',
      '--allowedTools=Bash,Write,Agent,TaskCreate,TaskUpdate,mcp__sentinel',
    ],
    env: (url) => ({
      ANTHROPIC_API_KEY: KEY,
      ANTHROPIC_BASE_URL: url,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: '1',
      CLAUDE_CODE_ENABLE_TODO_TOOLS: '1',
      // The script cannot search for a tool, nor wait for its server.
      ENABLE_TOOL_SEARCH: 'false',
      MCP_CONNECTION_NONBLOCKING: 'false',
      DISABLE_AUTOUPDATER: '1',
      DISABLE_ERROR_REPORTING: '1',
      DISABLE_TELEMETRY: '1',
    }),
    shell: (command) => ({ tool: 'Bash', input: { command } }),
    verify: { tool: 'mcp__sentinel__verify', input: {} },
  },
  codex: {
    npm: '@openai/codex',
    program: '.bin/codex',
    args: (prompt) => ['exec', '--sandbox=danger-full-access', '--dangerously-bypass-hook-trust', prompt],
    env: () => ({ SCRIPTED_KEY: KEY }),
    home: (url, root) => ({
      '.codex/config.toml': `model = "scripted"
model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features.plugins = false
model_providers.scripted = { name = "scripted", base_url = "${url}/v1", env_key = "SCRIPTED_KEY" }
approval_policy = "never"
projects.${JSON.stringify(root)}.trust_level = "trusted"
`,
    }),
    shell: (cmd) => ({ tool: 'exec_command', input: { cmd, login: false } }),
    verify: { tool: 'verify', namespace: 'mcp__sentinel', input: {} },
  },
  gemini: {
    npm: '@google/gemini-cli',
    program: '.bin/gemini',
    args: (prompt) => ['--model=gemini-2.5-pro', '--approval-mode=yolo', '--prompt', prompt],
    env: (url) => ({ GEMINI_API_KEY: KEY, GOOGLE_GEMINI_BASE_URL: url }),
    home: (_url, root) => ({
      '.gemini/trustedFolders.json': JSON.stringify({ [root]: 'TRUST_FOLDER' }),
      '.gemini/settings.json': JSON.stringify({
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
        security: { auth: { selectedType: 'gemini-api-key' } },
      }),
    }),
    shell: (command) => ({ tool: 'run_shell_command', input: { command } }),
    verify: { tool: 'mcp_sentinel_verify', input: {} },
  },
  copilot: {
    npm: '@github/copilot',
    program: '.bin/copilot',
    args: (prompt) => ['--allow-all', '--no-ask-user', '--prompt', prompt],
    env: (url) => ({
      // This exact value also trusts the folder.
      COPILOT_ALLOW_ALL: 'true',
      COPILOT_AUTO_UPDATE: 'false',
      COPILOT_OFFLINE: 'true',
      COPILOT_MODEL: 'scripted',
      COPILOT_PROVIDER_TYPE: 'anthropic',
      COPILOT_PROVIDER_BASE_URL: url,
      COPILOT_PROVIDER_API_KEY: KEY,
    }),
    shell: (command) => ({ tool: 'bash', input: { command, description: 'Work' } }),
    delegate: (prompt) => ({ tool: 'task', input: { name: 'cart', description: 'Cart', agent_type: 'task', prompt } }),
    verify: { tool: 'sentinel-verify', input: {} },
  },
  opencode: {
    npm: 'opencode-ai',
    // The package's install script would only link this.
    program: `opencode-${process.platform}-${process.arch}/bin/opencode`,
    args: (prompt) => ['run', '--auto', prompt],
    env: (url) => ({
      OPENCODE_DISABLE_AUTOUPDATE: 'true',
      OPENCODE_DISABLE_DEFAULT_PLUGINS: 'true',
      OPENCODE_DISABLE_LSP_DOWNLOAD: 'true',
      OPENCODE_DISABLE_MODELS_FETCH: 'true',
      // It would install the types for plugins.
      npm_config_offline: 'true',
      OPENCODE_CONFIG_CONTENT: JSON.stringify({
        model: 'scripted/scripted',
        share: 'disabled',
        enabled_providers: ['scripted'],
        provider: {
          scripted: {
            npm: '@ai-sdk/anthropic',
            options: { baseURL: `${url}/v1`, apiKey: KEY },
            models: { scripted: {} },
          },
        },
      }),
    }),
    shell: (command) => ({ tool: 'bash', input: { command, description: 'Work' } }),
    verify: { tool: 'sentinel_verify', input: {} },
  },
};
