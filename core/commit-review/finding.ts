import type { Finding } from '../finding.js';

/** The backlog's own categories, which decide a ticket's type. */
export const REVIEW_CATEGORIES = ['security', 'bug', 'techDebt', 'architecture'] as const;
export type ReviewCategory = (typeof REVIEW_CATEGORIES)[number];

export type ReviewerName = 'security' | 'quality';

/** What a review says of a commit. Every text in it has its secrets masked. */
export interface CommitFinding extends Finding {
  category: ReviewCategory;
  source: 'prescan' | `${ReviewerName}-reviewer`;
  /** The offending code. It tells two findings in one file apart, wherever their lines move. */
  current_code?: string;
  suggested_fix?: string;
}
