import { firstLineOf, type Task } from '../tasks/task.js';
import { dependencyKeys } from './waves.js';
import { asksForFailingTests, asksForSkeleton, writesOnlyTests } from './wording.js';

const TEST_WORDS = /^(?:tests?|specs?|e2e|integration|contract|unit)$/;

/**
 * For each task that is meant to leave a skeleton or red tests, the later task that completes it; undefined when there
 * is none. `ordered` is in the order of the run.
 */
export function findCompleters(ordered: Task[]): Map<string, string | undefined> {
  const needs = dependencyKeys(ordered);
  const unfinished = new Set(ordered.filter((task) => asksForSkeleton(task) || asksForFailingTests(task)));
  const completers = new Map<string, string | undefined>();
  const lastOfStory = new Map<string, string>();
  const storyOf = (task: Task) => `${task.phase} ${/\[US\d+\]/i.exec(firstLineOf(task))?.[0]}`;

  // Walking backwards, the nearest later task is the last one to have claimed a clue.
  const claimant = new Map<string, string>();
  for (const task of ordered.toReversed()) {
    if (unfinished.has(task)) {
      const isTest = asksForFailingTests(task);
      const clues = isTest
        ? [`needs ${task.key}`, ...task.files.map((file) => `subject ${subjectOf(file)}`)]
        : [...task.files.map((file) => `file ${file}`), `needs ${task.key}`];
      const found = clues.map((clue) => claimant.get(clue)).find(Boolean);
      completers.set(
        task.key,
        found ?? (isTest ? (lastOfStory.get(storyOf(task)) ?? claimant.get('green')) : undefined),
      );
      continue;
    }
    if (writesOnlyTests(task)) continue;
    if (!lastOfStory.has(storyOf(task))) lastOfStory.set(storyOf(task), task.key);
    for (const needed of needs.get(task.key) ?? []) claimant.set(`needs ${needed}`, task.key);
    for (const file of task.files) claimant.set(`file ${file}`, task.key).set(`subject ${subjectOf(file)}`, task.key);
    if (/\b(?:tests?|them)\b.{0,30}\b(?:pass|green)\b/i.test(task.title)) claimant.set('green', task.key);
  }
  return completers;
}

/** `cart` for both tests/test_cart.py and src/cart.py. */
function subjectOf(file: string): string {
  const name = (file.split('/').at(-1) ?? '').replace(/\.\w+$/, '').replace(/([a-z])([A-Z])/g, '$1 $2');
  const words = name.toLowerCase().split(/[ ._-]/);
  return words.filter((word) => !TEST_WORDS.test(word)).join('') || file;
}
