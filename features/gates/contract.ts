export { type GateResult, isRed } from './gate-result.js';
export type { GateName } from './gates.js';
