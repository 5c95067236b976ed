export { reportTask } from './conclude.js';
export { recordBaseline } from './record-baseline.js';
export { verifyWork } from './verify-work.js';
