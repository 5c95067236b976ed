export { forHistory, type Journal } from './journal.js';
export { MustWait, withLockOrWait } from './must-wait.js';
export { PROGRESS_FILE, type ProgressEvent, TAIL_FILE } from './progress.js';
export { type Wait, WAKE_SIGNAL } from './waits.js';
