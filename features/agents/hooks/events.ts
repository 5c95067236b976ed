/** By the name that `sentinel hook` takes. Each client has its own word for those that it fires. */
export const HOOK_NAMES = [
  'user-prompt-submit',
  'session-start',
  'subagent-start',
  'post-tool-use',
  'stop',
  'subagent-stop',
  'task-completed',
] as const;

export type HookName = (typeof HOOK_NAMES)[number];

const MARGIN_SECONDS = 30;

export function isHookName(name: string): name is HookName {
  return HOOK_NAMES.some((each) => each === name);
}

/** Whether it runs the gates, and so needs time and a deadline. */
export function isGateHook(name: HookName): boolean {
  return ['stop', 'subagent-stop', 'task-completed'].includes(name);
}

/** A hook that times out lets the agent go without a word, so it gives up earlier. */
export function deadlineFor(timeoutSeconds = 600): number {
  return Math.floor(Math.max(timeoutSeconds - MARGIN_SECONDS, timeoutSeconds / 2));
}
