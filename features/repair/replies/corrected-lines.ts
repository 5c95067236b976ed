// Models answer with just the corrected line. It counts when it is plainly a version of one line that they were shown.
import { readIndent, shiftLine } from '../../../platform/text/indentation.js';
import { withLineFeeds } from '../../../platform/text/line-endings.js';
import { covers, readOutline, type ShownSource } from '../../retrieval/index.js';
import { readIfAllowed, type ReadFile } from './find-target.js';
import { measureLikeness } from './likeness.js';
import type { Proposal } from './proposals.js';

const MOST_LINES = 6;
const LEAST_LIKENESS = 0.6;
const LEAST_LEAD = 0.15;
const TRAILING_COMMENT = /\s+(?:#|\/\/) .*$/;

/** The proposal as a search and replace, if it is loose lines whose place is beyond doubt. */
export async function placeCorrectedLines(proposal: Proposal, shown: ShownSource[], read: ReadFile): Promise<Proposal> {
  const given = proposal.kind === 'code' ? proposal.lines.filter((line) => line.trim() !== '') : [];
  if (given.length === 0 || given.length > MOST_LINES) return proposal;
  const places: { path: string; line: number; search: string[]; likeness: number }[] = [];
  for (const { path, editable, lines: ranges } of shown) {
    if (!editable || (!proposal.isGuess && path !== proposal.path)) continue;
    const text = withLineFeeds(await readIfAllowed(read, path));
    const [file, block] = [await readOutline(path, text), await readOutline(path, given.join('\n'))];
    if (!file || block?.imports.length || block?.definitions.some(({ kind }) => kind !== 'value')) return proposal;
    const lines = text.split('\n');
    for (const at of lines.keys()) {
      const range: [number, number] = [at + 1, at + given.length];
      const isInFunction = file.definitions.some(({ kind, lines: own }) => kind === 'function' && covers(own, range));
      if (!isInFunction || !(ranges?.some((each) => covers(each, range)) ?? true)) continue;
      const search = lines.slice(at, at + given.length);
      places.push({ path, line: at + 1, search, likeness: measureLikeness(spell(search), spell(given)) });
    }
  }
  const [best, ...others] = places.sort((one, other) => other.likeness - one.likeness);
  // The same lines, shifted by one, are no rival.
  const rival = others.find(({ path, line }) => path !== best?.path || Math.abs(line - best.line) >= given.length);
  const isClear = best && best.likeness >= LEAST_LIKENESS && best.likeness - (rival?.likeness ?? 0) >= LEAST_LEAD;
  if (!isClear || best.likeness === 1) return proposal;
  const shift = (line: string) => shiftLine(line, readIndent(given[0] ?? ''), readIndent(best.search[0] ?? ''));
  const hunk = { search: best.search, replace: given.map(shift), line: best.line };
  return { kind: 'hunk', path: best.path, isGuess: false, hunk };
}

function spell(lines: string[]): string {
  return lines.map((line) => line.replace(TRAILING_COMMENT, '')).join('\n');
}
