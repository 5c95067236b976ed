/** By the name that `sentinel hook` takes, the name that Claude Code gives the event. */
export const HOOK_EVENTS = {
  'user-prompt-submit': 'UserPromptSubmit',
  'session-start': 'SessionStart',
  'subagent-start': 'SubagentStart',
} as const;

export type HookName = keyof typeof HOOK_EVENTS;
