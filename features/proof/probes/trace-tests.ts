// Which tests enter which functions, changed or not.
import type { TestCase, TestFocus, TestReport } from '../../../ecosystems/common/runners/test-results.js';
import type { SourceText } from '../../../platform/files/source.js';
import { addTo } from '../../../platform/text/lists.js';
import type { Gate } from '../../gates/index.js';
import type { LineRange } from '../../retrieval/index.js';
import { isProbedSource } from '../functions/compare-functions.js';
import { readFunctions, type SourceFunction } from '../functions/read-functions.js';
import type { Experiment } from '../query.js';
import { TestSources } from '../test-sources.js';
import { ProbedCheckout, type Sighting } from './probed-checkout.js';

export interface TracedFunction {
  path: string;
  symbol: string;
  lines: LineRange;
  /** The positions, in the trace's `tests`, of those that were seen to enter it. */
  tests: number[];
  /** Other tests may depend on it too: it ran outside any test, or too often to follow, or cannot hold a probe. */
  isUnsure?: true;
}

export interface TestTrace {
  /** Those that ran with the probes. */
  tests: Pick<TestCase, 'id' | 'status'>[];
  /** The files with probes. A function of theirs that is not listed was never entered. */
  files: string[];
  functions: TracedFunction[];
  seconds: number;
}

/** After so many calls, a probe reports only some. */
const TRACED_CALLS = 40;

/** Runs the tests once with a probe in every function of `sources`. Undefined when no probe was heard. */
export async function traceTests(
  experiment: Experiment,
  gate: Gate,
  sources: SourceText[],
  focus?: TestFocus,
): Promise<TestTrace | undefined> {
  const probed = sources.filter(({ path, text }) => isProbedSource({ path, before: null, after: text }));
  const subjects: SourceFunction[] = [];
  for (const { path, text } of probed) subjects.push(...(await readFunctions(path, text)));
  if (subjects.length === 0) return undefined;
  const checkout = await ProbedCheckout.open(experiment, gate, subjects);
  const { sightings, report, result } = await checkout.run(focus);
  if (![...sightings.values()].some(({ tracedCalls }) => tracedCalls > 0)) return undefined;

  const finder = new TestFinder(experiment, report);
  const functions: TracedFunction[] = [];
  for (const [id, { source, site, symbol, line }] of subjects.entries()) {
    const sighting = sightings.get(id);
    const isHidden = site.isSealed || checkout.placed.hiddenCopies.has(id);
    if (!isHidden && !sighting?.tracedCalls) continue;
    const { tests, isUnsure } = sighting ? await finder.find(sighting) : { tests: [], isUnsure: true };
    const lines: LineRange = [line, site.node.range().end.line + 1];
    functions.push({ path: source.path, symbol, lines, tests, ...((isUnsure || isHidden) && { isUnsure: true }) });
  }
  return {
    tests: finder.tests.map(({ id, status }) => ({ id, status })),
    files: probed.map(({ path }) => path),
    functions,
    seconds: result.duration_seconds,
  };
}

/** Tells from what a probe reported which tests were running. */
class TestFinder {
  readonly tests: TestCase[];
  readonly #sources: TestSources;
  readonly #positions: Map<TestCase, number>;
  readonly #byLastWord = new Map<string, TestCase[]>();

  constructor(experiment: Experiment, report: TestReport | undefined) {
    this.#sources = new TestSources(experiment, report, ['passed', 'failed']);
    this.tests = this.#sources.passed;
    this.#positions = new Map(this.tests.map((test, at) => [test, at]));
    for (const test of this.tests) addTo(this.#byLastWord, takeLastWord(test.id), test);
  }

  async find({ during, stacks, tracedCalls }: Sighting): Promise<{ tests: number[]; isUnsure: boolean }> {
    const named = [...during].map((label) => this.#findNamed(label));
    const isTold = named.some((tests) => tests.length > 0);
    const found = isTold ? named : [];
    if (!isTold) for (const stack of stacks) found.push((await this.#sources.locate(stack.split('\t'))).tests);
    return {
      tests: [...new Set(found.flat())].flatMap((test) => this.#positions.get(test) ?? []),
      isUnsure: found.some((tests) => tests.length === 0) || (!isTold && tracedCalls >= TRACED_CALLS),
    };
  }

  #findNamed(label: string): TestCase[] {
    const [file = '', titles = ''] = label.split('\t');
    if (titles === '') return [];
    const isSameFile = (other: string) => `/${file}`.endsWith(`/${other}`) || other.endsWith(`/${file}`);
    return (this.#byLastWord.get(takeLastWord(titles)) ?? []).filter(
      (test) => joinTitles(test.id).endsWith(joinTitles(titles)) && (!file || !test.file || isSameFile(test.file)),
    );
  }
}

/** Runners join a test's titles in several ways. */
function joinTitles(titles: string): string {
  return ` ${titles} `.replace(/::|\s+(?:>\s+)?/g, ' ').trimEnd();
}

function takeLastWord(titles: string): string {
  return joinTitles(titles).split(' ').at(-1) ?? '';
}
