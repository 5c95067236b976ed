// How many failing and passing tests entered each function.
import type { TestTrace, TracedFunction } from '../proof/index.js';
import type { LineRange } from '../retrieval/index.js';

export interface Sighted {
  path: string;
  symbol: string;
  lines: LineRange;
  /** How many failing and passing tests entered it. */
  failing: number;
  passing: number;
  isUnsure?: true;
}

export interface Spectrum {
  /** How many tests failed. */
  failing: number;
  /** The files with probes. A function of theirs that is not listed was never entered. */
  files: string[];
  functions: Sighted[];
}

/** `isFailing` picks the tests that a repair is about. Other red ones count for neither side. */
export function countEntries(
  { tests, files, functions }: TestTrace,
  isFailing: (test: TestTrace['tests'][number]) => boolean,
): Spectrum {
  const failing = tests.map(isFailing);
  const count = ({ tests: entering, ...place }: TracedFunction): Sighted => ({
    ...place,
    failing: entering.filter((at) => failing[at]).length,
    passing: entering.filter((at) => !failing[at] && tests[at]?.status === 'passed').length,
  });
  return { failing: failing.filter(Boolean).length, files, functions: functions.map(count) };
}

export function mayHaveRunInFailure({ failing, isUnsure }: Sighted): boolean {
  return failing > 0 || isUnsure === true;
}
