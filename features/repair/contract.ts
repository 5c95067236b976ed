export type { AttemptOutcome } from './attempt.js';

/** How long single edits are tried. */
export const SEARCH_SECONDS = 120;
