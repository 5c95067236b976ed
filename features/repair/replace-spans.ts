import type { Span } from '../retrieval/index.js';

export interface Replacement extends Span {
  text: string;
}

/** Undefined when two of them overlap. */
export function replaceSpans(original: string, replacements: Replacement[]): string | undefined {
  let [text, at] = ['', 0];
  for (const each of replacements.toSorted((one, other) => one.start - other.start || one.end - other.end)) {
    if (each.start < at) return undefined;
    text += original.slice(at, each.start) + each.text;
    at = each.end;
  }
  return text + original.slice(at);
}
