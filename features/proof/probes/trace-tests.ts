// Which tests enter which functions, changed or not.
import type { TestCase, TestFocus, TestReport } from '../../../ecosystems/common/runners/test-results.js';
import { listParts } from '../../../ecosystems/common/syntax/nodes.js';
import type { SourceText } from '../../../platform/files/source.js';
import { addTo } from '../../../platform/text/lists.js';
import type { Gate } from '../../gates/index.js';
import type { LineRange } from '../../retrieval/index.js';
import { isProbedSource } from '../functions/compare-functions.js';
import { readFunctions, type SourceFunction } from '../functions/read-functions.js';
import type { Experiment } from '../query.js';
import { TestSources } from '../test-sources.js';
import { listMarks } from './list-marks.js';
import { ProbedCheckout, type Sighting } from './probed-checkout.js';

/** A function, or a branch of one. */
export interface TracedCode {
  /** The positions, in the trace's `tests`, of those that were seen to enter it. */
  tests: number[];
  /** Other tests may depend on it too: it ran outside any test, or too often to follow, or cannot hold a probe. */
  isUnsure?: true;
}

export interface TracedFunction extends TracedCode {
  path: string;
  symbol: string;
  lines: LineRange;
  /** From its first statement to its last, without a docstring. */
  codeLines: LineRange;
  /** It is an entry point, or only presents a value, as `__repr__` does. */
  isExempt?: true;
  /** The tests took every branch of it, and of the functions inside it. */
  isWhollyRun?: true;
  /** Unset where the language's branches are not followed. */
  branches?: (TracedCode & { line: number })[];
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

/** Runs the tests once with a probe in every function and branch of `sources`. Undefined when no probe was heard. */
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
  const marks = listMarks(subjects);
  const checkout = await ProbedCheckout.open(experiment, gate, subjects, marks);
  const { sightings, report, result } = await checkout.run(focus);
  if (![...sightings.values()].some(({ tracedCalls }) => tracedCalls > 0)) return undefined;

  const finder = new TestFinder(experiment, report);
  const isEveryBranchTaken = (id: number) =>
    Boolean(sightings.get(id)?.tracedCalls) && marks[id]?.every((mark) => sightings.has(mark.id));
  const functions: TracedFunction[] = [];
  for (const [id, subject] of subjects.entries()) {
    const { source, prober, site, symbol, line } = subject;
    const sighting = sightings.get(id);
    const isHidden = site.isSealed || checkout.placed.hiddenCopies.has(id);
    if (!isHidden && !sighting?.tracedCalls) continue;
    const { tests, isUnsure } = sighting ? await finder.find(sighting) : { tests: [], isUnsure: true };
    const code = listParts(site.body).filter((node) => !prober.isInert?.(node));
    const [first = site.body, last = site.body] = [code[0], code.at(-1)];
    functions.push({
      path: source.path,
      symbol,
      lines: [line, site.node.range().end.line + 1],
      codeLines: [first.range().start.line + 1, last.range().end.line + 1],
      tests,
      ...((isUnsure || isHidden) && { isUnsure: true }),
      ...(site.isExempt && { isExempt: true }),
      ...(listWithin(subjects, id).every(isEveryBranchTaken) && { isWhollyRun: true }),
      branches: marks[id]?.map((mark) => ({
        line: mark.node.range().start.line + 1,
        ...finder.findMarked(sightings.get(mark.id)),
      })),
    });
  }
  return {
    tests: finder.tests.map(({ id, status }) => ({ id, status })),
    files: probed.map(({ path }) => path),
    functions,
    seconds: result.duration_seconds,
  };
}

/** The positions of a subject and of those inside it, which follow it. */
function listWithin(subjects: SourceFunction[], id: number): number[] {
  const outer = subjects[id];
  const isInside = (inner: SourceFunction | undefined) =>
    outer && inner?.source === outer.source && inner.site.node.range().start.index < outer.site.node.range().end.index;
  const within = [id];
  while (isInside(subjects[id + within.length])) within.push(id + within.length);
  return within;
}

/** Tells from what a probe reported which tests were running. */
class TestFinder {
  readonly tests: TestCase[];
  readonly #sources: TestSources;
  readonly #positions: Map<TestCase, number>;
  readonly #byLastWord = new Map<string, TestCase[]>();
  readonly #byLabel = new Map<string, TestCase[]>();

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
      tests: this.#place(found),
      isUnsure: found.some((tests) => tests.length === 0) || (!isTold && tracedCalls >= TRACED_CALLS),
    };
  }

  findMarked(sighting: Sighting | undefined): TracedCode {
    const named = [...(sighting?.during ?? [])].map((label) => this.#findNamed(label));
    return { tests: this.#place(named), ...(named.some((tests) => tests.length === 0) && { isUnsure: true }) };
  }

  #place(found: TestCase[][]): number[] {
    return [...new Set(found.flat())].flatMap((test) => this.#positions.get(test) ?? []);
  }

  #findNamed(label: string): TestCase[] {
    const tests = this.#byLabel.get(label) ?? this.#match(label);
    this.#byLabel.set(label, tests);
    return tests;
  }

  #match(label: string): TestCase[] {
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
