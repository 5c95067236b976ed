// How much of the project a prompt shows.
import { estimateTokens } from '../../../platform/models/tokens.js';
import type { Outline } from '../../retrieval/index.js';
import { Codebase } from './codebase.js';
import type { EditFormat } from './repair-instructions.js';
import { chooseViews, renderView, type View, type ViewLimits } from './source-view.js';
import type { Excerpt, Suspect } from './suspects.js';

export interface Sources {
  tests: Excerpt[];
  suspects: Suspect[];
  requested: Excerpt[];
  outlines: Map<string, Outline>;
}

interface Breadth {
  wholeFileTokens: number;
  maxFiles: number;
  maxSymptoms: number;
  /** Of the first suspect's score, which another needs to be shown. Less when the first is itself a weak guess. */
  minScoreShare: number;
  /** So many of the functions that the failing tests entered are shown, whatever their scores. */
  entered: number;
  isTerse?: boolean;
}

/** A small model is distracted by code that has nothing to do with the fault, and a strong one is helped by it. */
export const BREADTH: Record<EditFormat, Breadth> = {
  whole: { wholeFileTokens: 600, maxFiles: 4, maxSymptoms: 2, minScoreShare: 0.5, entered: 8, isTerse: true },
  'search-replace': { wholeFileTokens: 4000, maxFiles: 10, maxSymptoms: 4, minScoreShare: 0.08, entered: 40 },
  'in-place': { wholeFileTokens: 1500, maxFiles: 6, maxSymptoms: 4, minScoreShare: 0.15, entered: 10 },
};

export function chooseAllViews(
  { tests, suspects, requested, outlines }: Sources,
  { wholeFileTokens, maxFiles, isTerse }: Omit<ViewLimits, 'tokens'>,
  tokens: number,
): View[] {
  const views: View[] = [];
  const add = (excerpts: Excerpt[], editable: boolean, share: number, wholeTokens: number) => {
    const left = tokens - estimateTokens(views.map((view) => renderView(view, (text) => text)).join('\n\n'));
    const fresh = excerpts.filter(({ path }) => !views.some((view) => view.path === path));
    const limits = { tokens: left * share, wholeFileTokens: Math.min(wholeTokens, left * 0.7), maxFiles, isTerse };
    views.push(...chooseViews(fresh, outlines, editable, limits));
  };
  for (const excerpt of requested) add([excerpt], Codebase.isRepairable(excerpt.path), 0.5, Infinity);
  const isInSource = ({ path }: Excerpt) => Codebase.isRepairable(path);
  add(
    tests.filter((test) => !isInSource(test)),
    false,
    0.3,
    wholeFileTokens / 3,
  );
  add([...suspects.slice(0, 1), ...tests.filter(isInSource), ...suspects.slice(1)], true, 1, wholeFileTokens);
  return views;
}

export function renderSection(title: string, views: View[], editable: boolean, mask: (text: string) => string): string {
  const rendered = views.filter((view) => view.editable === editable).map((view) => renderView(view, mask));
  return rendered.length > 0 ? [title, ...rendered].join('\n\n') : '';
}
