export {
  applyNews,
  type Board,
  findPause,
  freeWorktree,
  isSamePause,
  newBoard,
  nextToStart,
  splitBatch,
  type Submission,
  takeBatch,
  takeRetries,
  unitsIn,
  withdraw,
} from './board.js';
export { listHeldTasks, sumUpBoard } from './board-summary.js';
export {
  type AgentStep,
  COMMAND_SECONDS,
  type DispatchInput,
  type UnitInput,
  type UnitNews,
  type UnitRun,
} from './protocol.js';
