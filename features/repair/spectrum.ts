// How many failing and passing tests entered each function, and each of its branches.
import type { TestTrace, TracedCode, TracedFunction } from '../proof/index.js';

export interface Entries {
  failing: number;
  passing: number;
  isUnsure?: true;
}

export interface Sighted extends Entries, Omit<TracedFunction, 'tests' | 'branches'> {
  branches?: (Entries & { line: number })[];
}

export interface Spectrum {
  /** How many tests failed. */
  failing: number;
  /** The files with probes. A function of theirs that is not listed was never entered. */
  files: string[];
  functions: Sighted[];
}

/** With fewer tests through a function, wrong code passes too easily. */
const LEAST_TESTS = 3;

/** `isFailing` picks the tests that a repair is about. Other red ones count for neither side. */
export function countEntries(
  { tests, files, functions }: TestTrace,
  isFailing: (test: TestTrace['tests'][number]) => boolean,
): Spectrum {
  const failing = tests.map(isFailing);
  const count = <Code extends TracedCode>({ tests: entering, ...place }: Code) => ({
    ...place,
    failing: entering.filter((at) => failing[at]).length,
    passing: entering.filter((at) => !failing[at] && tests[at]?.status === 'passed').length,
  });
  return {
    failing: failing.filter(Boolean).length,
    files,
    functions: functions.map((each) => ({ ...count(each), branches: each.branches?.map(count) })),
  };
}

export function mayHaveRunInFailure({ failing, isUnsure }: Sighted): boolean {
  return failing > 0 || isUnsure === true;
}

/** Whether a change to this function alone could mend every failure, and enough tests would judge that change. */
export function isWellTested({ failing, passing }: Sighted, spectrum: Spectrum): boolean {
  return failing === spectrum.failing && failing + passing >= LEAST_TESTS;
}
