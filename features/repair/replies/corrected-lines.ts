// Models answer with just the corrected line. It counts when it is plainly a version of one line that they were shown.
import { readIndent, shiftLine } from '../../../platform/text/indentation.js';
import { withLineFeeds } from '../../../platform/text/line-endings.js';
import { covers, type LineRange, type Outline, readOutline, type ShownSource } from '../../retrieval/index.js';
import { outlineBlock } from './apply-code.js';
import { readIfAllowed, type ReadFile } from './find-target.js';
import { measureLikeness } from './likeness.js';
import type { Proposal } from './proposals.js';

type Shown = ShownSource & { file: Outline };

const MOST_LINES = 6;
const LEAST_LIKENESS = 0.6;
const LEAST_LEAD = 0.15;
const TRAILING_COMMENT = /\s+(?:#|\/\/) .*$/;

/** A reply of loose lines as one search and replace, if their place is beyond doubt. Any other reply stays as it is. */
export async function placeCorrectedLines(
  proposals: Proposal[],
  shown: ShownSource[],
  read: ReadFile,
): Promise<Proposal[]> {
  const files: Shown[] = [];
  for (const source of shown.filter(({ editable }) => editable)) {
    const file = await readOutline(source.path, withLineFeeds(await readIfAllowed(read, source.path)));
    if (file) files.push({ ...source, file });
  }
  const corrections: Proposal[] = [];
  for (const proposal of proposals) {
    const own = files.filter(({ path }) => proposal.isGuess || path === proposal.path);
    if (proposal.kind === 'hunk' || own.length === 0) return proposals;
    const given = proposal.lines.filter((line) => line.trim() !== '');
    for (const each of own) if (!(await isLoose(given, each))) return proposals;
    corrections.push(...findPlace(given, own));
  }
  return corrections.length === 1 ? corrections : proposals;
}

async function isLoose(given: string[], { path, file }: Shown): Promise<boolean> {
  const block = await outlineBlock(path, given.join('\n'), file);
  const isDefinition = ({ kind, name }: Outline['definitions'][number]) => {
    const namesakes = file.definitions.filter((other) => other.name === name);
    if (kind === 'value') return namesakes.some(({ parent }) => !parent);
    // Inside a class, `if (ready) { … }` parses as a method too.
    return !block?.isWrapped || namesakes.length > 0;
  };
  return given.length <= MOST_LINES && block?.imports.length === 0 && !block.definitions.some(isDefinition);
}

function findPlace(given: string[], files: Shown[]): Proposal[] {
  const places = files.flatMap(({ path, file, lines: ranges }) => {
    const lines = file.text.split('\n');
    return lines.flatMap((_, at) => {
      const range: LineRange = [at + 1, at + given.length];
      const isInFunction = file.definitions.some(({ kind, lines: own }) => kind === 'function' && covers(own, range));
      if (!isInFunction || !(ranges?.some((each) => covers(each, range)) ?? true)) return [];
      const search = lines.slice(at, at + given.length);
      return { path, line: at + 1, search, likeness: measureLikeness(spell(search), spell(given)) };
    });
  });
  const [best, ...others] = places.sort((one, other) => other.likeness - one.likeness);
  // A perfect match is a quotation.
  if (!best || best.likeness < LEAST_LIKENESS || best.likeness === 1) return [];
  // The same lines, shifted by one, are no rival.
  const rival = others.find(({ path, line }) => path !== best.path || Math.abs(line - best.line) >= given.length);
  if (best.likeness - (rival?.likeness ?? 0) < LEAST_LEAD) return [];
  const shift = (line: string) => shiftLine(line, readIndent(given[0] ?? ''), readIndent(best.search[0] ?? ''));
  const hunk = { search: best.search, replace: given.map(shift), line: best.line };
  return [{ kind: 'hunk', path: best.path, isGuess: false, hunk }];
}

function spell(lines: string[]): string {
  return lines.map((line) => line.replace(TRAILING_COMMENT, '')).join('\n');
}
