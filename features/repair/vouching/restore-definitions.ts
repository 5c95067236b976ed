// Takes back a reply's edits to some of a file's definitions, and keeps the others.
import { indentAt } from '../../../platform/text/indentation.js';
import { type Definition, isLocal, type Outline, sliceSpan } from '../../retrieval/index.js';
import { pairDefinitions } from '../pair-definitions.js';
import { replaceSpans } from '../replace-spans.js';

/** A function or constant that the reply changed. One that it removed has no `now`. */
export interface Alteration {
  old: Definition;
  now?: Definition;
}

/** What holds other definitions is judged by them. */
export function listAlterations(before: Outline, after: Outline): Alteration[] {
  const twins = pairDefinitions(before, after);
  const holders = new Set(before.definitions.map(({ parent }) => parent));
  return before.definitions
    .filter((old) => !isLocal(old) && (old.kind === 'function' || !holders.has(old)))
    .map((old) => ({ old, now: twins.get(old) }))
    .filter(({ old, now }) => !now || sliceSpan(before, old) !== sliceSpan(after, now));
}

/** The text of `after`, with these definitions as they are in `before`. */
export function restoreDefinitions(before: Outline, after: Outline, alterations: Alteration[]): string {
  const twins = pairDefinitions(before, after);
  const outermostLost = (old: Definition): Definition =>
    old.parent && !twins.has(old.parent) ? outermostLost(old.parent) : old;
  const restored = new Set(alterations.map(({ old, now }) => (now ? old : outermostLost(old))));
  const edits = [...restored].map((old) => {
    const now = twins.get(old);
    return now ? { start: now.start, end: now.end, text: sliceSpan(before, old) } : reinsert(before, after, twins, old);
  });
  // If they cannot be told apart from the reply's other edits, none of it is taken.
  return replaceSpans(after.text, edits) ?? before.text;
}

function reinsert(before: Outline, after: Outline, twins: Map<Definition, Definition>, old: Definition) {
  const siblings = before.definitions.filter(({ parent }) => parent === old.parent);
  const position = siblings.indexOf(old);
  const findTwin = (list: Definition[]) => list.map((sibling) => twins.get(sibling)).find(Boolean);
  const previous = findTwin(siblings.slice(0, position).toReversed());
  const next = findTwin(siblings.slice(position + 1));
  const comma = old.parent?.kind === 'value' ? ',' : '';
  const lead = /\s*$/.exec(before.text.slice(Math.max(0, old.start - 200), old.start))?.[0] ?? '';
  const gap = lead.includes('\n') ? lead : `\n\n${indentAt(before.text, old.start)}`;
  const code = sliceSpan(before, old);
  if (next && !previous) return { start: next.start, end: next.start, text: code + comma + gap };
  const end = previous?.end ?? after.text.trimEnd().length;
  return { start: end, end, text: comma + gap + code };
}
