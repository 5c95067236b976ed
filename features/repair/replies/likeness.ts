import { diffArrays } from 'diff';

const TOKEN = /[\p{L}\p{N}_$]+|\S/gu;
const MOST_TOKENS = 400;

/** From 0 to 1: the share of their words and signs that two pieces of code have in the same order. */
export function measureLikeness(one: string, other: string): number {
  const [ours, theirs] = [listTokens(one), listTokens(other)];
  const shared = diffArrays(ours, theirs).reduce(
    (sum, { added, removed, count }) => sum + (added || removed ? 0 : count),
    0,
  );
  return (2 * shared) / (ours.length + theirs.length || 1);
}

function listTokens(code: string): string[] {
  return (code.match(TOKEN) ?? []).slice(0, MOST_TOKENS);
}
