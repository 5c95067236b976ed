export { decideBlocking, isBlocking, type Origin } from './blocking.js';
export type { Fault } from './fault.js';
export { type ChargedFinding, type Finding, isAtLeast, SEVERITIES, type Severity } from './finding.js';
export { type FinalResult, gravestExitCode, gravestResult, isOpen, isPass, type Outcome, OUTCOMES } from './outcome.js';
