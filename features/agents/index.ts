export type { Client } from './clients/client.js';
export { CLIENTS, DEFAULT_CLIENT, findClient } from './clients/index.js';
export { patternsFor } from './context/recurring.js';
export { filesAhead, type Outlook, needsRanking, rankStandings } from './context/relevance.js';
export { type Context, renderContext } from './context/render.js';
export { isCleanPass, listStandings, type Standing } from './context/standings.js';
export {
  type Answer,
  describeBlock,
  describeEscalation,
  describeSkippedGates,
  describeStillFailing,
  describeUnverified,
  relayThroughAgent,
  withNotices,
} from './hooks/answer.js';
export { deadlineFor, HOOK_NAMES, type HookName, isGateHook, isHookName } from './hooks/events.js';
export { type HookInput, parseFields } from './hooks/hook-input.js';
export { hasSessions, listSessionConfigs, SessionStore } from './hooks/session-store.js';
export {
  type AgentStart,
  claimRelay,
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
} from './hooks/session.js';
export { noteSighting } from './hooks/sightings.js';
export { isHooked, listStepsLeft } from './set-up/inspect.js';
export { checkClient, type FileChange, installClient, removeClient } from './set-up/install.js';
export { findOwnProgram } from './set-up/program.js';
export { buildTaskContext } from './task-context.js';
