// Documentation that stands between a function's head and its code.
import { readIndent, shiftLine } from '../../platform/text/indentation.js';
import type { Outline } from '../retrieval/index.js';

const HEAD_AND_DOCSTRING = /^((?:async )?def (?:[^\n]*[^:\n]\n)*?[^\n]*:\n)([ \t]+r?("""|''')[^]*?\3.*\n)?/;

/** `text` starts with a function. Undefined where the language has no docstrings. */
export function splitAtDocstring(text: string): { head: string; docstring: string; code: string } | undefined {
  const [, head, docstring = ''] = HEAD_AND_DOCSTRING.exec(text) ?? [];
  return head === undefined ? undefined : { head, docstring, code: text.slice(head.length + docstring.length) };
}

/** A docstring may hold tests, and the model may not have seen it, so it is no part of a repair. */
export function keepDocstring(text: string, original: string): string {
  const given = splitAtDocstring(text);
  const kept = splitAtDocstring(original)?.docstring;
  if (!given || !kept) return text;
  const indent = readIndent(given.docstring || given.code.replace(/^\s*\n/, ''));
  const lines = kept.split('\n').map((line) => shiftLine(line, readIndent(kept), indent));
  return given.head + lines.join('\n') + given.code;
}

/** The text of `now`, in which each function has the docstring that it has in `old`. */
export function keepDocstrings(now: Outline, old: Outline): string {
  return now.definitions.reduceRight((text, { qualifiedName, bareStart }) => {
    const [twin, rival] = old.definitions.filter((each) => each.qualifiedName === qualifiedName);
    if (!twin || rival) return text;
    return text.slice(0, bareStart) + keepDocstring(text.slice(bareStart), old.text.slice(twin.bareStart, twin.end));
  }, now.text);
}
