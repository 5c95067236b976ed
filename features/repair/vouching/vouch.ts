// A model's repair may change what the failing tests entered or the errors name. No test vouches for its other edits.
import type { SourceText } from '../../../platform/files/source.js';
import { restoreLineEndings, withLineFeeds } from '../../../platform/text/line-endings.js';
import { escapeRegExp } from '../../../platform/text/plain-text.js';
import { covers, type Definition, identifiersIn, type Outline, readOutline, sliceSpan } from '../../retrieval/index.js';
import { findFrames } from '../prompts/frames.js';
import { mayHaveRunInFailure, type Sighted, type Spectrum } from '../spectrum.js';
import { type Alteration, listAlterations, restoreDefinitions } from './restore-definitions.js';

export interface Rewrite extends SourceText {
  before: string;
}

interface Place {
  path: string;
  lines: Definition['lines'];
}

export interface Vouchers {
  /** What the failing tests and the compiler said. */
  errors: string;
  /** The text of the failing tests' files. */
  tests: string;
  /** What the tests entered without the repair. */
  spectrum?: Spectrum;
  /** What they enter with it, since a mended function may call one that it never reached. */
  traceRepair(this: void, files: SourceText[]): Promise<Spectrum | undefined>;
  /** What the failing tests call by name, for when no probe is heard. */
  guesses: Place[];
  /** The one function that was asked for. Nothing else is vouched for then. */
  asked?: Place;
}

interface Edited extends Alteration {
  file: { path: string; before: Outline; after: Outline };
}

/** The rewritten files without the edits that nothing vouches for, and the names of what was put back. */
export async function dropUnvouched(
  rewrites: Rewrite[],
  vouchers: Vouchers,
): Promise<{ files: SourceText[]; dropped: string[] }> {
  const edited = (await Promise.all(rewrites.map(listEdited))).flat();
  const doubted = await findDoubted(edited, rewrites, vouchers);
  const files = rewrites.map(({ path, text, before }) => {
    const own = doubted.filter(({ file }) => file.path === path);
    const { file } = own[0] ?? {};
    return { path, text: file ? restoreLineEndings(restoreDefinitions(file.before, file.after, own), before) : text };
  });
  return { files, dropped: doubted.map(({ file, old }) => `${old.qualifiedName} in ${file.path}`) };
}

async function listEdited({ path, before, text }: Rewrite): Promise<Edited[]> {
  const [old, now] = [await readOutline(path, withLineFeeds(before)), await readOutline(path, withLineFeeds(text))];
  if (!old || !now) return [];
  // Around a syntax error, the outline may take several functions for one, or miss some.
  const isSound = ({ old: { lines } }: Alteration) => old.errorLine === undefined || lines[1] < old.errorLine;
  return listAlterations(old, now)
    .filter(isSound)
    .map((alteration) => ({ ...alteration, file: { path, before: old, after: now } }));
}

async function findDoubted(edited: Edited[], rewrites: Rewrite[], vouchers: Vouchers): Promise<Edited[]> {
  const { errors, spectrum, guesses, asked } = vouchers;
  if (asked) return edited.filter(({ file, old }) => file.path !== asked.path || !covers(old.lines, asked.lines));
  const functions = edited.filter(({ old }) => old.kind === 'function');
  const frames = findFrames(
    errors,
    rewrites.map(({ path }) => path),
  );
  const isNamed = ({ file, old }: Edited) =>
    frames.some(({ path, line = 0 }) => path === file.path && covers(old.lines, [line, line])) ||
    new RegExp(`[\`'"]${escapeRegExp(old.name)}[\`'"]|(?<![\\w$])${escapeRegExp(old.name)}\\(`).test(errors);
  const wasEntered = ({ file, old }: Edited) => findSighted(spectrum, file.path, old).some(mayHaveRunInFailure);
  let doubted = functions.filter((each) => !isNamed(each) && !wasEntered(each));

  const repaired = doubted.some(({ now }) => now) ? await vouchers.traceRepair(rewrites) : undefined;
  const sightedNow = ({ file, now }: Edited) => (now ? findSighted(repaired, file.path, now) : []);
  const isHeard = ({ file }: Edited) => [spectrum, repaired].some((each) => each?.files.includes(file.path));
  const isGuessed = ({ file, old }: Edited) =>
    guesses.some(({ path, lines }) => path === file.path && covers(lines, old.lines));
  doubted = doubted.filter((each) => (isHeard(each) ? !sightedNow(each).some(mayHaveRunInFailure) : !isGuessed(each)));
  // A test can fail on what an earlier one left in a cache. With nothing else to try, the suite judges such an edit.
  if (doubted.length === edited.length) doubted = doubted.filter((each) => sightedNow(each).length === 0);

  const vouched = functions.filter((each) => !doubted.includes(each));
  const reshaped = vouched.filter(({ old, now }) => old.signature !== now?.signature).map(({ old }) => old.name);
  const isKeptInStep = ({ file, old, now }: Edited) =>
    now !== undefined && reshaped.some((name) => identifiersIn(sliceSpan(file.before, old)).has(name));
  return [...doubted.filter((each) => !isKeptInStep(each)), ...findShrunkenValues(edited, vouched, vouchers)];
}

/** A constant may always grow. It may lose a part only if the failure has to do with it. */
function findShrunkenValues(edited: Edited[], vouched: Edited[], { errors, tests, spectrum }: Vouchers): Edited[] {
  const values = edited.filter(({ old }) => old.kind !== 'function');
  const ran = ({ path, before }: Edited['file']) =>
    before.definitions
      .filter((each) => each.kind === 'function' && findSighted(spectrum, path, each).some(mayHaveRunInFailure))
      .map((each) => sliceSpan(before, each));
  const used = identifiersIn(
    [
      errors,
      tests,
      ...vouched.map(({ file, old }) => sliceSpan(file.before, old)),
      ...values.flatMap(({ file }) => ran(file)),
    ].join('\n'),
  );
  const countWords = (file: Outline, definition?: Definition) =>
    (definition && file.text.slice(definition.bareStart, definition.end).match(/\w+/g)?.length) ?? 0;
  const shrunken = values.filter(
    ({ file, old, now }) => countWords(file.after, now) < countWords(file.before, old) && !used.has(old.name),
  );
  return shrunken.length === edited.length ? [] : shrunken;
}

function findSighted(spectrum: Spectrum | undefined, path: string, { lines }: Definition): Sighted[] {
  return spectrum?.functions.filter((each) => each.path === path && covers(lines, each.lines)) ?? [];
}
