import type { Edit } from '../../core/edit.js';

/** What a fixer came back with. */
export type Proposal =
  /** `areMade` is true for a command, whose edits are in the checkout already. `ignored` is what it made that git ignores. */
  | { kind: 'edits'; edits: Edit[]; areMade: boolean; reason: string; ignored?: string[] }
  | { kind: 'unusable' | 'refused' | 'gave_up' | 'unavailable'; why: string };
