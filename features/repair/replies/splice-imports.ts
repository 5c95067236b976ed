import { identifiersIn, type Outline, sliceSpan, type Span } from '../../retrieval/index.js';
import type { Replacement } from '../replace-spans.js';

/** The parts of an import that say where from, and its keywords. */
const NOT_A_BINDING =
  /(["']).*?\1|^from \S+|\w+(?:::|\.)|\w+ as |\b(?:import|from|use|pub|static|type|as|self|package|const|let|var|require)\b/g;

/** An import replaces the one that it widens or redirects, and is added otherwise. */
export function importEdits(block: Outline, file: Outline): Replacement[] {
  const old = file.imports.map((span) => ({ ...span, words: identifiersIn(sliceSpan(file, span)) }));
  const replaced = new Set<Span>();
  return block.imports.flatMap((span): Replacement[] => {
    const text = sliceSpan(block, span);
    const words = identifiersIn(text);
    if (old.some((other) => isSubset(words, other.words)) || belongsToExample(span, block, file)) return [];
    const widened = old.find((other) => {
      const names = boundNames(sliceSpan(file, other));
      const isRedirected = names.size > 0 && isSubset(names, boundNames(text));
      return !replaced.has(other) && (isRedirected || (/[{(,]/.test(text) && isSubset(other.words, words)));
    });
    if (widened) {
      replaced.add(widened);
      return [{ start: widened.start, end: widened.end, text }];
    }
    const end = old.at(-1)?.end;
    if (end !== undefined) return [{ start: end, end, text: `\n${text}` }];
    const firstCode = [
      ...file.definitions,
      ...file.statements.filter((other) => !/^r?["']/.test(sliceSpan(file, other))),
    ];
    const start = Math.min(file.text.length, ...firstCode.map((other) => other.start));
    return [{ start, end: start, text: `${text}\n\n` }];
  });
}

/** Of a block's other statements only a list of exports is taken. The rest are nearly always examples of use. */
export function exportEdits(block: Outline, file: Outline): Replacement[] {
  const lists = (outline: Outline) =>
    outline.statements.filter((span) => /^export \{[^}]*\};?$/.test(sliceSpan(outline, span)));
  const [[given], [old]] = [lists(block), lists(file)];
  if (!given || !old) return [];
  const names = identifiersIn(sliceSpan(block, given));
  const keepsAll = isSubset(identifiersIn(sliceSpan(file, old)), names);
  return keepsAll ? [{ ...old, text: sliceSpan(block, given) }] : [];
}

/** An example of use comes after the code, and imports the file's own names or ones that the code has no need of. */
function belongsToExample(span: Span, block: Outline, file: Outline): boolean {
  const above = block.definitions.filter(({ end }) => end <= span.start);
  const names = [...boundNames(sliceSpan(block, span))];
  const isOwn = file.definitions.some(({ name, parent }) => !parent && names.includes(name));
  const needed = identifiersIn(above.map((definition) => sliceSpan(block, definition)).join('\n'));
  return above.length > 0 && (isOwn || !names.some((name) => needed.has(name)));
}

export function boundNames(statement: string): Set<string> {
  return identifiersIn(statement.replace(NOT_A_BINDING, ' '));
}

function isSubset(words: Set<string>, of: Set<string>): boolean {
  return [...words].every((word) => of.has(word));
}
