export {
  type Answer,
  describeBlock,
  describeEscalation,
  describeStillFailing,
  describeUnverified,
  renderAnswer,
  withNotices,
} from './claude/answer.js';
export { deadlineFor, HOOK_EVENTS, type HookName, isHookName } from './claude/events.js';
export { type HookInput, parseHookInput } from './claude/hook-input.js';
export { findOwnProgram } from './claude/program.js';
export { hasSessions, SessionStore } from './claude/session-store.js';
export {
  type AgentStart,
  deriveAgentId,
  digestValue,
  isAgentId,
  isGated,
  noteEscalation,
  noteFailure,
  noteForParent,
  notePass,
  notePrompt,
  startAfresh,
  takeNotices,
  type Terms,
} from './claude/session.js';
export { installHooks, removeHooks } from './claude/settings-file.js';
export { SETTINGS_FILE } from './claude/settings.js';
export { installSkill, removeSkill } from './claude/skill-file.js';
export { SKILL_FILE } from './claude/skill.js';
export { patternsFor } from './context/recurring.js';
export { filesAhead, type Outlook, needsRanking, rankStandings } from './context/relevance.js';
export { type Context, renderContext } from './context/render.js';
export { isCleanPass, listStandings, type Standing } from './context/standings.js';
export { buildTaskContext } from './task-context.js';
