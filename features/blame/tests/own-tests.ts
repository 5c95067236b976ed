// The failures that are the task's on sight, with nothing run.
import path from 'node:path';
import type { TestCase } from '../../../ecosystems/common/runners/test-results.js';
import { findLanguage } from '../../../ecosystems/languages.js';
import { isTestPath } from '../../../ecosystems/test-paths.js';
import { readFilesAt } from '../../../platform/git/blobs.js';
import { splitWords, wordSet } from '../../../platform/text/words.js';
import type { RunTask } from '../../plan/index.js';
import { type Change, isRunOf, listSymbols, readWrittenTests, splitSymbol } from '../../proof/index.js';
import { identifiersIn } from '../../retrieval/index.js';
import { summariseTestsIn } from '../../scan/index.js';
import type { BlameQuery } from '../query.js';

const SUITE = String.raw`(?:tests?|specs?|suite|ci|build|pipeline)`;
const ABOUT_RED_TESTS = new RegExp(
  [
    String.raw`\b(?:failing|failed|broken|red|flaky)\s+(?:\w+\s+){0,2}${SUITE}\b`,
    String.raw`\b(?:fix|repair|mend|unbreak)\s+(?:(?:the|all|our|unit|integration)\s+)*${SUITE}\b`,
    String.raw`\b${SUITE}\s+(?:\w+\s+){0,2}(?:pass(?:es|ing)?|green|fail(?:s|ing|ures?)?)\b`,
  ].join('|'),
  'i',
);
const FILLERS = wordSet('test tests spec should it is a an the to of in on for with when and returns works');

/** Without the tests that the change wrote or edited, and those that the task is to turn green. */
export async function dropOwnTests(
  query: BlameQuery,
  change: Change,
  tasks: RunTask[],
  red: TestCase[],
): Promise<TestCase[]> {
  if (tasks.some(({ text }) => ABOUT_RED_TESTS.test(text))) return [];
  const { before, after } = await readWrittenTests(change.versions);
  const changedFiles = new Set(change.edits.map((edit) => edit.path));
  const isNew = (test: TestCase) => {
    const written = after.filter((each) => isRunOf(test, each));
    // A test of a changed file whose source cannot be told may be the change's.
    if (written.length === 0) return test.file !== undefined && changedFiles.has(test.file);
    return written.some(({ name, text }) => !before.some((old) => old.name === name && old.text === text));
  };
  const old = red.filter((test) => !isNew(test));
  const files = tasks.length > 0 ? [...new Set(old.flatMap(({ file }) => file ?? []))] : [];
  const texts = await readFilesAt(query.repository, query.tree, files);
  const written = (await Promise.all([...texts].map(([file, text]) => summariseTestsIn(file, text)))).flat();
  return old.filter((test) => {
    const fileText = texts.get(test.file ?? '') ?? '';
    const text = written.find((each) => isRunOf(test, each))?.text ?? '';
    return !tasks.some((task) => isAbout(task, test, `${test.name} ${text} ${test.detail?.split('\n')[0]}`, fileText));
  });
}

/** A test that was written first is red at the base too. */
function isAbout({ text, files }: RunTask, { name, file }: TestCase, testText: string, fileText: string): boolean {
  const symbols = listSymbols(text).map((symbol) => splitSymbol(symbol).at(-1) ?? '');
  const names = identifiersIn(testText);
  if (symbols.some((symbol) => names.has(symbol))) return true;
  if (files.some((each) => isTestPath(each) && `/${file}`.endsWith(`/${each}`))) return true;

  const stem = (word: string) => word.replace(/(?:ing|ed|es|er|e|s)$/, '');
  const said = new Set(splitWords(text).map(stem));
  const words = splitWords(name).filter((word) => !FILLERS.has(word));
  const shared = words.filter((word) => said.has(stem(word)));
  if (shared.length >= 2 && 2 * shared.length > words.length) return true;

  // A task that names no symbol is about all of its files.
  const modules = symbols.length > 0 ? [] : files.filter(findLanguage).map((each) => path.posix.parse(each).name);
  const used = identifiersIn(`${fileText} ${path.posix.parse(file ?? '').name.replaceAll('_', ' ')}`);
  return modules.some((module) => used.has(module));
}
