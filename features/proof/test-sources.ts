import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { TestCase, TestReport, TestStatus } from '../../ecosystems/common/runners/test-results.js';
import { findLanguage } from '../../ecosystems/languages.js';
import { decodeText } from '../../platform/text/encoding.js';
import { summariseTestsIn, type TestSummary } from '../scan/index.js';
import type { Experiment } from './query.js';
import { findFilesWith } from './search.js';

/** Whether a runner's test is the one that is written there, or one of its cases. */
export function isRunOf(test: TestCase, { file, name }: Pick<TestSummary, 'file' | 'name'>): boolean {
  if (test.file !== undefined && test.file !== file) return false;
  // A title may be a template, which the runner fills in.
  const [opening = '', ...rest] = name.split(/%[a-z#]|\$\{|\$\w|#\{/);
  if (rest.length > 0) return test.name.startsWith(opening);
  const spelt = name.replace(/\\(.)/g, '$1');
  return (
    test.name === spelt ||
    test.id.includes(` > ${spelt} > `) ||
    test.name.split(/::|[[(/]/).includes(spelt) ||
    test.name.endsWith(`_${spelt}`)
  );
}

/** The tests that the test gate saw pass, with what is written in their files. */
export class TestSources {
  readonly passed: TestCase[];
  readonly #files: string[];
  readonly #texts = new Map<string, string>();
  readonly #summaries = new Map<string, Promise<TestSummary[]>>();

  constructor(
    private readonly query: Experiment,
    report: TestReport | undefined,
    statuses: TestStatus[] = ['passed'],
  ) {
    this.passed = report?.tests.filter(({ status }) => statuses.includes(status)) ?? [];
    this.#files = [...new Set(this.passed.flatMap(({ file }) => file ?? []))];
  }

  /** The tests whose file has one of `words`, or is one of `files`. Where runners name no file, those written in them. */
  async findNear(words: string[], files: string[]): Promise<TestCase[]> {
    const near = new Set([...files, ...(await findFilesWith(this.query.repository, this.query.tree, words))]);
    const hasNoFile = this.passed.some(({ file }) => !file);
    const written = hasNoFile ? (await Promise.all([...near].map((file) => this.summarise(file)))).flat() : [];
    return this.passed.filter((test) =>
      test.file ? near.has(test.file) : written.some((each) => isRunOf(test, each)),
    );
  }

  /** The test that was running, from frames such as `tests/test_cart.py:12`, or from its own name. */
  async locate(frames: string[]): Promise<{ file?: string; tests: TestCase[] }> {
    const named = this.passed.filter(({ name }) => frames.includes(name));
    if (named.length > 0) return { file: named[0]?.file, tests: named };
    let seen: string | undefined;
    for (const frame of frames.toReversed()) {
      const [, place = '', line] = /([^\s(][^(]*?):(\d+)(?::\d+\)?|:in .*)?$/.exec(decodeFrame(frame)) ?? [];
      const file = this.#files.find((each) => place.endsWith(`/${each}`) || place === path.posix.basename(each));
      if (!file) continue;
      seen ??= file;
      const written = (await this.summarise(file)).findLast(
        (each) => each.line <= Number(line) && Number(line) <= each.lastLine,
      );
      if (written) return { file, tests: this.passed.filter((test) => isRunOf(test, written)) };
    }
    return { file: seen, tests: [] };
  }

  async findWritten(test: TestCase): Promise<TestSummary | undefined> {
    const files = test.file ? [test.file] : [...this.#summaries.keys()];
    return (await Promise.all(files.map((file) => this.summarise(file)))).flat().find((each) => isRunOf(test, each));
  }

  async read(file: string): Promise<string> {
    if (!this.#texts.has(file)) {
      const text = await readFile(path.join(this.query.repository.root, file)).catch(() => new Uint8Array());
      this.#texts.set(file, decodeText(text)?.text ?? '');
    }
    return this.#texts.get(file) ?? '';
  }

  private summarise(file: string): Promise<TestSummary[]> {
    const summaries =
      this.#summaries.get(file) ??
      (findLanguage(file) ? this.read(file).then((text) => summariseTestsIn(file, text)) : Promise.resolve([]));
    this.#summaries.set(file, summaries);
    return summaries;
  }
}

function decodeFrame(frame: string): string {
  return frame.includes('file://') ? unescape(frame) : frame;
}
