import { findLanguage } from '../../../ecosystems/languages.js';
import { isTestPath } from '../../../ecosystems/test-paths.js';
import type { SourceText } from '../../../platform/files/source.js';
import type { LineRange } from '../../retrieval/index.js';
import type { Spectrum } from '../spectrum.js';
import { functionsCalledBy, type Located } from './call-graph.js';
import { Codebase } from './codebase.js';
import { leadingSymptoms, type Symptom } from './failure.js';
import { findFrames, type Frame } from './frames.js';
import { isImported, isTestOf, listCalledNames, readImports } from './references.js';
import { rankSuspects, type Clues, type Excerpt, type Suspect } from './suspects.js';
import { findHelpers, locateTest, sliceLines, testsNamed } from './test-excerpts.js';

export interface FaultSearch {
  symptoms: Symptom[];
  /** Those of them whose tests are to be shown. */
  quoted: Symptom[];
  task?: { text: string; files: string[] };
  changedLines: Record<string, LineRange[]>;
  isErrorAtFault: boolean;
  /** Finds out which functions of these files the tests enter. */
  trace?(this: void, sources: SourceText[]): Promise<Spectrum | undefined>;
}

export interface Fault {
  /** The failing tests with their helpers, and the places where the fault may be, both in order of importance. */
  tests: Excerpt[];
  suspects: Suspect[];
  /** What the first suspect calls. */
  callees: Located[];
  spectrum?: Spectrum;
}

/** These keep the search to a few seconds in a repository of any size. */
const MAX_FILES_READ = 3000;
const MAX_CHARACTERS_PARSED = 5_000_000;
const MAX_TESTS_GUESSED = 3;
const PROSE = /\.(?:md|markdown|rst|txt|adoc)$|(?:^|\/)(?:LICENSE|CHANGELOG|\.git\w+)$/i;

export async function locateFault(
  codebase: Codebase,
  { symptoms, quoted, task, changedLines, isErrorAtFault, trace }: FaultSearch,
): Promise<Fault> {
  const leading = leadingSymptoms(symptoms).map((symptom) => ({
    ...symptom,
    frames: findFrames(symptom.detail, codebase.paths),
  }));
  const located: Clues['tests'] = [];
  const shown: Clues['tests'] = [];
  for (const symptom of leading) {
    const found = await findTests(codebase, symptom);
    located.push(...found);
    if (quoted.some(({ name, file }) => name === symptom.name && file === symptom.file)) shown.push(...found);
  }
  if (located.length === 0)
    located.push(...(await guessTests(codebase, [...Object.keys(changedLines), ...(task?.files ?? [])])));
  const clues: Clues = {
    frames: leading.flatMap(({ frames }) => frames),
    tests: await withHelpers(codebase, located),
    testNames: leading.map(({ name }) => name ?? '').join('\n'),
    failureText: leading.map(({ detail }) => detail).join('\n'),
    changedLines,
    taskText: task?.text ?? '',
    taskFiles: task?.files ?? [],
    isErrorAtFault,
  };
  const files = await codebase.readOutlines(await candidatePaths(codebase, clues));
  const spectrum = await trace?.([...files].map(([path, { text }]) => ({ path, text })));
  const suspects = rankSuspects(files, { ...clues, spectrum });
  // With no clue at all, a small project can still be shown.
  const anywhere = [...files.keys()].map((path): Suspect => ({ path, lines: [1, 1], score: 1 }));
  return {
    tests: await withHelpers(codebase, shown.length > 0 ? shown : located),
    suspects: suspects.length > 0 ? suspects : anywhere,
    spectrum,
    callees: suspects.slice(0, 1).flatMap(({ path, lines }) => {
      const fileText = files.get(path)?.text ?? '';
      return functionsCalledBy({ path, fileText, code: sliceLines(fileText, lines), weight: 1 }, files);
    }),
  };
}

async function withHelpers(codebase: Codebase, tests: Clues['tests']): Promise<Clues['tests']> {
  const helpers: Clues['tests'] = [];
  for (const { path, lines, fileText } of tests) {
    const file = isTestPath(path) ? await codebase.outline(path) : undefined;
    if (file) helpers.push(...findHelpers(file, lines).map((range) => ({ path, fileText, lines: range })));
  }
  return [...tests, ...helpers];
}

async function findTests(
  codebase: Codebase,
  { name, file, frames }: Symptom & { frames: Frame[] },
): Promise<Clues['tests']> {
  const named = [...new Set([file ?? [], ...frames.map(({ path }) => path).filter(isTestPath)].flat())];
  const paths = named.length > 0 || !name ? named : await filesDefining(codebase, name, frames);
  return [...(await codebase.readOutlines(paths))].flatMap(([path, outline]) => {
    const failedAt = frames.flatMap((frame) => (frame.path === path ? (frame.line ?? []) : []));
    // A source file may hold tests too, but then only their names tell them from the code around them.
    if (!isTestPath(path) && (!name || testsNamed(outline, name).length === 0)) return [];
    const whole: LineRange = [1, outline.text.split('\n').length];
    const ranges = name
      ? [locateTest(outline, name, failedAt)]
      : failedAt.map((line) => locateTest(outline, undefined, [line]));
    return (ranges.length > 0 ? ranges : [undefined]).map((lines = whole) => ({
      path,
      lines,
      fileText: outline.text,
      focus: failedAt.find((line) => line >= lines[0] && line <= lines[1]),
    }));
  });
}

/** For a runner that does not say where a test is. */
async function filesDefining(codebase: Codebase, name: string, frames: Frame[]): Promise<string[]> {
  const ending =
    name
      .split(/::| > |\./)
      .at(-1)
      ?.slice(-20) ?? name;
  const code = codebase.paths.filter(findLanguage);
  const paths = [...frames.map(({ path }) => path), ...code.filter(isTestPath), ...code];
  for (const path of paths.slice(0, MAX_FILES_READ)) {
    const outline = (await codebase.text(path))?.includes(ending) ? await codebase.outline(path) : undefined;
    if (outline && testsNamed(outline, name).length > 0) return [path];
  }
  return [];
}

/** When the output names no test: the tests that the task touched, or that are named after its files. */
async function guessTests(codebase: Codebase, touched: string[]): Promise<Clues['tests']> {
  const tests = codebase.paths.filter((path) => isTestPath(path) && !PROSE.test(path));
  const related = tests.filter((test) => touched.some((path) => path === test || isTestOf(test, path)));
  const guessed = related.length > 0 || tests.length > MAX_TESTS_GUESSED ? related : tests;
  const outlines = await codebase.readOutlines(guessed.slice(0, MAX_TESTS_GUESSED));
  return [...outlines].map(([path, { text }]) => ({ path, fileText: text, lines: [1, text.split('\n').length] }));
}

/** The files to look in. Those that a clue names come first, then those that use the tests' words, while there is room. */
async function candidatePaths(
  codebase: Codebase,
  { frames, tests, changedLines, taskFiles }: Clues,
): Promise<string[]> {
  const repairable = codebase.paths.filter((path) => Codebase.isRepairable(path));
  const imports = tests.map(({ fileText }) => readImports(fileText));
  const framed = new Set(frames.map(({ path }) => path));
  const isTouched = (path: string) => Object.hasOwn(changedLines, path) || taskFiles.includes(path);
  const isTested = (path: string) =>
    imports.some((names) => isImported(path, names)) ||
    tests.some((test) => test.path === path || isTestOf(test.path, path));
  const named = [
    ...repairable.filter((path) => framed.has(path)),
    ...repairable.filter((path) => !PROSE.test(path) && isTested(path)),
    ...repairable.filter((path) => !PROSE.test(path) && isTouched(path)),
  ];
  const calls = tests.flatMap(({ fileText, lines }) => listCalledNames(sliceLines(fileText, lines)));
  const others: { path: string; hits: number }[] = [];
  for (const path of repairable.filter(findLanguage).slice(0, MAX_FILES_READ)) {
    const text = (await codebase.text(path)) ?? '';
    others.push({ path, hits: calls.filter((name) => text.includes(name)).length });
  }
  const chosen: string[] = [];
  let room = MAX_CHARACTERS_PARSED;
  for (const path of new Set([...named, ...others.sort((a, b) => b.hits - a.hits).map((other) => other.path)])) {
    if (room <= 0) break;
    room -= (await codebase.text(path))?.length ?? 0;
    chosen.push(path);
  }
  return chosen;
}
