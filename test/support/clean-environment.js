// No test may reach a real model or cluster, or read the developer's git settings.
for (const name of Object.keys(process.env)) {
  const isOurs = /^(ANTHROPIC|CLAUDE|OLLAMA|OPENAI|TEMPORAL|SENTINEL|GIT|DK)_/.test(name);
  if (isOurs && name !== 'SENTINEL_TEMPORAL_BIN' && name !== 'GIT_SSL_CAINFO') delete process.env[name];
}
// Nor may it count as the work of a coding client that runs the tests.
for (const name of Object.keys(process.env)) {
  if (/^(CLAUDECODE|CODEX_|COPILOT_|CURSOR_|GEMINI_|OPENCODE)/.test(name)) delete process.env[name];
}
process.env.GIT_CONFIG_GLOBAL = '/dev/null';
process.env.GIT_CONFIG_NOSYSTEM = '1';
