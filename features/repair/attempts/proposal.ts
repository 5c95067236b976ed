import type { Edit } from '../../../platform/git/edit.js';

/** What a fixer came back with. */
export type Proposal =
  /** `ignored` is what a command made that git ignores. `trim` takes out what such a fixer may not change. */
  | { kind: 'edits'; edits: Edit[]; reason: string; ignored?: string[]; trim?: (edits: Edit[]) => Promise<Edit[]> }
  | { kind: 'unusable' | 'refused' | 'gave_up' | 'unavailable'; why: string };
