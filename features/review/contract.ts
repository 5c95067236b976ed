export type { Sighting } from './commits/finding.js';
export type { ReviewEnding, ReviewReport } from './commits/report.js';
