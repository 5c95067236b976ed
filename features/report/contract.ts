export * from './dashboard/api.js';
export type { AttemptReport, Manifest } from './manifest.js';
export { type Choice, describeStop, listChoices } from './wording/answers.js';
export {
  describeCascade,
  describeHeldTasks,
  describeStanding,
  describeUndo,
  writeCommand,
} from './wording/standing.js';
export { explainStall, type Stall, type Standing, type State, STATES, type Tone } from './wording/states.js';
