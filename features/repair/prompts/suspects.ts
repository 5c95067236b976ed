import {
  covers,
  type Definition,
  identifiersIn,
  type LineRange,
  type Outline,
  overlaps,
  sliceSpan,
} from '../../retrieval/index.js';
import type { Spectrum } from '../spectrum.js';
import { reachFrom, type Caller } from './call-graph.js';
import type { Frame } from './frames.js';
import { isImported, isTestOf, readImports } from './references.js';
import { sliceLines } from './test-excerpts.js';
import { type Observation, observeFunctions } from './weigh-entered.js';

/** A stretch of a file that is worth showing. */
export interface Excerpt {
  path: string;
  lines: LineRange;
  /** The line to keep when the stretch is too long to show. */
  focus?: number;
}

export interface Suspect extends Excerpt {
  score: number;
  /** A failing test was seen to enter it. */
  isEntered?: boolean;
  /** By their text, the failing tests may lead to it. */
  isReached?: boolean;
}

export interface Clues {
  frames: Frame[];
  tests: (Excerpt & { fileText: string })[];
  /** The names of the failing tests. */
  testNames: string;
  failureText: string;
  changedLines: Record<string, LineRange[]>;
  taskText: string;
  taskFiles: string[];
  /** The error is at the fault itself: the code does not build or load, or uses a name that is not defined. */
  isErrorAtFault: boolean;
  spectrum?: Spectrum;
}

const WEIGHTS = {
  /** For the likeliest of the functions that the failing tests entered. */
  entered: 28,
  errorAtFault: 12,
  innermostFrame: 9,
  /** What throws is often only the victim, and the probes know more. */
  tracedFrame: 2,
  reached: 8,
  changed: 3,
  /** On top of both: the test runs it and the task touched it. */
  changedAndReached: 10,
  namedByTest: 3,
  quotedInFailure: 2,
  namedByTask: 2,
  fileInFailure: 2,
  fileOfTask: 1.5,
  fileOfTest: 1.5,
};
/** About what a function earns that the task changed and the failing test calls. */
export const CONVINCING_SCORE = WEIGHTS.reached + WEIGHTS.changed + WEIGHTS.changedAndReached;
/** A nested function is shown within the one around it, up to this length. */
const MAX_ENCLOSING_LINES = 100;
/** What is left of a guess once the probes have spoken. A test may fail for not reaching a function. */
const GUESS_SHARES = { unsure: 0.5, cleared: 0.15 };
const CONTEXT_LINES = 5;
const SHORT_LINES = 30;
const MESSAGE = /(?<=["'`])[^"'`{}$%\n]{16,}/g;

/** The places where the fault may be, the likeliest first. */
export function rankSuspects(files: Map<string, Outline>, clues: Clues): Suspect[] {
  const frames = clues.frames.filter(({ path, line = 0 }) => files.has(path) && !isInTest(clues, path, [line, line]));
  const reach = reachFrom(callersIn(files, clues, frames), files);
  const scoreDefinition = definitionScorer(clues, reach);
  const scoreFile = fileScorer(clues, frames);
  const observations = clues.spectrum && observeFunctions(files, clues.spectrum, clues.changedLines);
  const suspects = [...files].flatMap(([path, file]) => {
    const changed = clues.changedLines[path] ?? [];
    const fileScore = scoreFile(path);
    const units = file.definitions.filter(({ kind }) => kind !== 'container');
    const defined = units.map((definition) => {
      const change = changed.find((range) => overlaps(range, definition.lines));
      const isFramed = frames.some(
        ({ path: framePath, line = 0 }) => framePath === path && covers(definition.lines, [line, line]),
      );
      const seen = observations?.get(definition);
      const guess = scoreDefinition(file, definition, change !== undefined, isFramed) + fileScore / 3;
      const score = correctGuess(guess, seen);
      // A test that runs a program from outside names none of its functions.
      const isReached = reach.has(definition) || (reach.size === 0 && change !== undefined);
      return {
        lines: shownWith(definition).lines,
        score,
        focus: change?.[0],
        isEntered: typeof seen === 'number',
        isReached,
      };
    });
    const loose = changed
      .filter((range) => !units.some(({ lines }) => overlaps(lines, range)))
      .concat(file.errorLine && changed.length > 0 ? [[file.errorLine, file.errorLine]] : [])
      .map((range) => ({ lines: around(file, range), score: WEIGHTS.changed + fileScore / 3, focus: range[0] }));
    // For what is missing from a file there is no better clue than the file itself.
    const top = { lines: around(file, [1, 1]), score: fileScore };
    const framed = frames.flatMap(({ path: framePath, line }, depth) =>
      framePath === path && line
        ? {
            lines: findEnclosingRange(file, line),
            score:
              (observations ? WEIGHTS.tracedFrame : WEIGHTS.innermostFrame) / (1 + Math.min(depth, 4) / 2) +
              (clues.isErrorAtFault && depth === 0 ? WEIGHTS.errorAtFault : 0),
            focus: line,
          }
        : [],
    );
    return combine([...defined, ...loose, top], framed).map((place) => ({ ...place, path }));
  });
  return suspects
    .filter(({ path, lines, score }) => score > 0 && !isInTest(clues, path, lines))
    .sort((a, b) => b.score - a.score);
}

/** The likeliest stays first. Of the others, a long one has to be likelier to take the room of several short ones. */
export function sortByWorth(ranked: Suspect[]): Suspect[] {
  const worth = ({ score, lines: [first, last] }: Suspect) => score / (last - first + SHORT_LINES) ** 0.25;
  return [...ranked.slice(0, 1), ...ranked.slice(1).toSorted((a, b) => worth(b) - worth(a))];
}

function correctGuess(guess: number, seen: Observation | undefined): number {
  if (seen === undefined) return guess;
  if (typeof seen === 'number') return WEIGHTS.entered * Math.sqrt(seen);
  return guess * GUESS_SHARES[seen];
}

type Place = Omit<Suspect, 'path'>;

/** A place has the best score that its code earns, and on top of it the score of its innermost frame. */
function combine(places: Place[], framed: Place[]): Place[] {
  const best = (list: Place[]) =>
    new Map(list.toSorted((a, b) => a.score - b.score).map((place) => [String(place.lines), place]));
  const combined = best(places);
  for (const [key, place] of best(framed))
    combined.set(key, { ...combined.get(key), ...place, score: place.score + (combined.get(key)?.score ?? 0) });
  return [...combined.values()];
}

/** The line at which a test failed says more than the lines that passed or never ran. */
function callersIn(files: Map<string, Outline>, { tests }: Clues, frames: Frame[]): Caller[] {
  const caller = (path: string, fileText: string, lines: LineRange, weight: number) => ({
    path,
    fileText,
    code: sliceLines(fileText, lines),
    weight,
  });
  return [
    ...tests.flatMap(({ path, fileText, lines, focus }) =>
      focus
        ? [caller(path, fileText, [focus, focus], 1), caller(path, fileText, lines, 0.85)]
        : caller(path, fileText, lines, 1),
    ),
    ...frames.flatMap(({ path, line }) => (line ? caller(path, files.get(path)?.text ?? '', [line, line], 0.8) : [])),
  ];
}

function fileScorer({ tests, changedLines, taskFiles }: Clues, frames: Frame[]) {
  const testImports = tests.map(({ path, fileText }) => ({ test: path, imports: readImports(fileText) }));
  return (path: string): number =>
    (frames.some((frame) => frame.path === path) ? WEIGHTS.fileInFailure : 0) +
    (Object.hasOwn(changedLines, path) || taskFiles.includes(path) ? WEIGHTS.fileOfTask : 0) +
    (testImports.some(({ test, imports }) => isImported(path, imports) || isTestOf(test, path))
      ? WEIGHTS.fileOfTest
      : 0);
}

function definitionScorer(clues: Clues, reach: Map<Definition, number>) {
  const squash = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}\n]/gu, '');
  const testNames = squash(clues.testNames);
  const taskWords = identifiersIn(clues.taskText);
  return (file: Outline, definition: Definition, isChanged: boolean, isFramed: boolean): number => {
    const reached = reach.get(definition) ?? 0;
    // What the task changed is suspect however long the chain of calls that leads to it.
    const hasRun = isFramed ? 1 : reached ** 0.25;
    const name = squash(definition.name);
    const isQuoted =
      (reached > 0 || isChanged) &&
      sliceSpan(file, definition)
        .match(MESSAGE)
        ?.some((message) => clues.failureText.includes(message));
    const score =
      reached * WEIGHTS.reached +
      (isChanged ? WEIGHTS.changed + hasRun * WEIGHTS.changedAndReached : 0) +
      (name.length > 2 && testNames.includes(name) ? WEIGHTS.namedByTest * Math.min(1, 0.2 + reached * 2) : 0) +
      (name.length > 3 && taskWords.has(definition.name) ? WEIGHTS.namedByTask * Math.min(1, 0.5 + reached) : 0) +
      (isQuoted ? WEIGHTS.quotedInFailure : 0);
    return definition.kind === 'value' && !isChanged ? score * 0.7 : score;
  };
}

function findEnclosingRange(file: Outline, line: number): LineRange {
  const innermost = file.definitions.findLast(({ kind, lines }) => kind !== 'container' && covers(lines, [line, line]));
  return innermost ? shownWith(innermost).lines : around(file, [line, line]);
}

function shownWith(definition: Definition): Definition {
  const { parent } = definition;
  const isSmallParent =
    parent && parent.kind !== 'container' && parent.lines[1] - parent.lines[0] < MAX_ENCLOSING_LINES;
  return isSmallParent ? shownWith(parent) : definition;
}

/** The lines with some context, which stops short of the definitions beside them. */
function around({ text, definitions }: Outline, [first, last]: LineRange): LineRange {
  const others = definitions.map(({ lines }) => lines).filter((lines) => !overlaps(lines, [first, last]));
  const context = definitions.length > 0 ? CONTEXT_LINES : CONTEXT_LINES * 4;
  return [
    Math.max(1, first - context, ...others.filter(([, end]) => end < first).map(([, end]) => end + 1)),
    Math.min(
      text.split('\n').length,
      last + context,
      ...others.filter(([start]) => start > last).map(([start]) => start - 1),
    ),
  ];
}

function isInTest({ tests }: Clues, path: string, lines: LineRange): boolean {
  return tests.some((test) => test.path === path && covers(test.lines, lines));
}
