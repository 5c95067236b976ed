// Models drop `pub` when they repeat a function, and drop or invent its docstring, which they may not even have seen.
import { shiftLine } from '../../../platform/text/indentation.js';
import { type Definition, type Outline, sliceSpan, type Span } from '../../retrieval/index.js';
import { pairDefinitions } from '../pair-definitions.js';
import { type Replacement, replaceSpans } from '../replace-spans.js';

/** The text of `now`, in which each definition has the modifiers and the preface that it has in `old`. */
export function keepHeads(old: Outline, now: Outline): string {
  const pairs = [...pairDefinitions(old, now)];
  const prefaces = pairs.flatMap(([kept, given]) => restorePreface(old, kept, now, given));
  const modifiers = pairs.flatMap(([kept, { modifiers: given, bareStart }]) =>
    given === '' && kept.modifiers !== '' ? { start: bareStart, end: bareStart, text: kept.modifiers } : [],
  );
  const text = replaceSpans(now.text, [...prefaces, ...modifiers]) ?? now.text;
  // A reply that does nothing else means it, as when a help text is tested. It was told to leave docstrings out, though.
  const omitted = prefaces.filter(({ start, end }) => start === end);
  return text === old.text ? (replaceSpans(now.text, omitted) ?? text) : text;
}

function restorePreface(
  old: Outline,
  { preface: kept }: Definition,
  now: Outline,
  { preface: given }: Definition,
): Replacement[] {
  if (!kept || !given || kept.start === kept.end) return [];
  const from = findIndent(old, kept) ?? '';
  const to = findIndent(now, given);
  const [first, ...rest] = sliceSpan(old, kept).split('\n');
  const text = [first, ...rest.map((line) => shiftLine(line, from, to ?? from))].join('\n');
  if (to !== undefined) return [{ ...given, text }];
  // Code on the line of its head has to move below the docstring.
  const gap = /^[ \t;]*/.exec(now.text.slice(given.end))?.[0] ?? '';
  return from === '' ? [] : [{ start: given.start, end: given.end + gap.length, text: `${text}\n${from}` }];
}

/** That of the function's body. Undefined when it has no line of its own. */
function findIndent({ text }: Outline, { start }: Span): string | undefined {
  return /^(?:[ \t]*(?:#.*)?\n)+([ \t]+)/.exec(text.slice(start))?.[1];
}
