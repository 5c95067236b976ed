export { type Fault, FAULTS } from './fault.js';
export { type FinalResult, isPass, joinReasons, type Outcome } from './outcome.js';
