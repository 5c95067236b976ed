import { reachFrom, type Caller } from './call-graph.js';
import type { Frame } from './frames.js';
import { covers, identifiersIn, overlaps, textOf, type Definition, type LineRange, type Outline } from './outline.js';
import { importsOf, isImported, isTestOf } from './references.js';
import { linesOf } from './test-excerpts.js';

/** A stretch of a file that is worth showing. */
export interface Excerpt {
  path: string;
  lines: LineRange;
  /** The line to keep when the stretch is too long to show. */
  focus?: number;
}

export interface Suspect extends Excerpt {
  score: number;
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
}

const WEIGHTS = {
  innermostFrame: 9,
  reached: 8,
  changed: 3,
  /** On top of both: the test runs it and the task touched it. */
  changedAndReached: 8,
  namedByTest: 3,
  quotedInFailure: 2,
  namedByTask: 2,
  fileInFailure: 2,
  fileOfTask: 1.5,
  fileOfTest: 1.5,
};
/** A nested function is shown within the one around it, up to this length. */
const MAX_ENCLOSING_LINES = 80;
const CONTEXT_LINES = 5;
const MESSAGE = /(?<=["'`])[^"'`{}$%\n]{16,}/g;

/** The places where the fault may be, the likeliest first. */
export function rankSuspects(files: Map<string, Outline>, clues: Clues): Suspect[] {
  const callers: Caller[] = clues.tests.map(({ path, fileText, lines }) => ({
    path,
    fileText,
    code: linesOf(fileText, lines),
    weight: 1,
  }));
  const frames = clues.frames.filter(({ path, line = 0 }) => files.has(path) && !isInTest(clues, path, [line, line]));
  for (const { path, line } of frames) {
    const fileText = files.get(path)?.text ?? '';
    if (line) callers.push({ path, fileText, code: linesOf(fileText, [line, line]), weight: 0.8 });
  }
  const reach = reachFrom(callers, files);
  const testImports = clues.tests.map(({ path, fileText }) => ({ test: path, imports: importsOf(fileText) }));
  const scorer = definitionScorer(clues, reach);

  const suspects = [...files].flatMap(([path, file]) => {
    const changed = clues.changedLines[path] ?? [];
    const fileScore =
      (frames.some((frame) => frame.path === path) ? WEIGHTS.fileInFailure : 0) +
      (changed.length > 0 || clues.taskFiles.includes(path) ? WEIGHTS.fileOfTask : 0) +
      (testImports.some(({ test, imports }) => isImported(path, imports) || isTestOf(test, path))
        ? WEIGHTS.fileOfTest
        : 0);
    const found = new Map<string, Suspect>();
    const add = (lines: LineRange, score: number, focus?: number) => {
      const known = found.get(String(lines));
      if (score > (known?.score ?? 0)) found.set(String(lines), { path, lines, score, focus: known?.focus ?? focus });
    };
    for (const definition of file.definitions.filter(({ kind }) => kind !== 'container')) {
      const change = changed.find((range) => overlaps(range, definition.lines));
      add(shownWith(definition).lines, scorer(file, definition, change !== undefined) + fileScore / 3, change?.[0]);
    }
    for (const range of changed.filter(
      (lines) => !file.definitions.some((other) => other.kind !== 'container' && overlaps(other.lines, lines)),
    )) {
      add(around(file, range), WEIGHTS.changed + fileScore / 3, range[0]);
    }
    const framed = new Set<string>();
    for (const [depth, { path: framePath, line }] of frames.entries()) {
      if (framePath !== path || !line) continue;
      const lines = placeOf(file, line);
      if (framed.has(String(lines))) continue;
      framed.add(String(lines));
      const score = (found.get(String(lines))?.score ?? 0) + WEIGHTS.innermostFrame / (1 + Math.min(depth, 4) / 2);
      found.set(String(lines), { path, lines, score, focus: line });
    }
    if (file.errorLine && changed.length > 0)
      add(around(file, [file.errorLine, file.errorLine]), WEIGHTS.changed, file.errorLine);
    // What is missing from a file, or is not in a definition, has no better clue than the file itself.
    if (fileScore > 0) add(around(file, [1, 1]), fileScore);
    return [...found.values()].filter(({ lines }) => !isInTest(clues, path, lines));
  });
  return suspects.sort((a, b) => b.score - a.score);
}

function definitionScorer(clues: Clues, reach: Map<Definition, number>) {
  const squash = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}\n]/gu, '');
  const testNames = squash(clues.testNames);
  const taskWords = identifiersIn(clues.taskText);
  return (file: Outline, definition: Definition, isChanged: boolean): number => {
    const reached = reach.get(definition) ?? 0;
    const name = squash(definition.name);
    const isQuoted =
      (reached > 0 || isChanged) &&
      textOf(file, definition)
        .match(MESSAGE)
        ?.some((message) => clues.failureText.includes(message));
    const score =
      reached * WEIGHTS.reached +
      (isChanged ? WEIGHTS.changed + Math.sqrt(reached) * WEIGHTS.changedAndReached : 0) +
      (name.length > 2 && testNames.includes(name) ? WEIGHTS.namedByTest * Math.min(1, 0.2 + reached * 2) : 0) +
      (name.length > 3 && taskWords.has(definition.name) ? WEIGHTS.namedByTask * Math.min(1, 0.5 + reached) : 0) +
      (isQuoted ? WEIGHTS.quotedInFailure : 0);
    return definition.kind === 'value' && !isChanged ? score * 0.7 : score;
  };
}

function placeOf(file: Outline, line: number): LineRange {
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
