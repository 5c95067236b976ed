import type { ParsedSource } from './parse.js';

/** The parser marks what it cannot read as ERROR, and stands an empty node in for what is missing. */
export const SYNTAX_ERROR = { rule: { any: [{ kind: 'ERROR' }, { regex: '^$' }] } };

export function firstSyntaxError({ root, text }: ParsedSource): { line: number } | undefined {
  const node = text.trim() === '' ? null : root.find(SYNTAX_ERROR);
  return node ? { line: node.range().start.line + 1 } : undefined;
}
