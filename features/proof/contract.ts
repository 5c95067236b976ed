export { describeProof, FUNCTION_STATES } from './describe.js';
export type { FunctionState, Proof, ProvenFunction } from './proof.js';
