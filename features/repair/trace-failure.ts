// Runs the failing tests with probes, to see what they enter.
import type { TestCase, TestReport } from '../../ecosystems/common/runners/test-results.js';
import type { SourceText } from '../../platform/files/source.js';
import type { Gate } from '../gates/index.js';
import { type Experiment, traceTests } from '../proof/index.js';
import { countEntries, type Spectrum } from './spectrum.js';

export interface TracedFailure {
  /** Unset when no probe was heard. */
  spectrum?: Spectrum;
  /** What the run took in the side checkout. */
  seconds?: number;
}

export interface FailedSuite {
  gate: Gate;
  report?: TestReport;
  /** Unset when the suite did not finish. */
  seconds?: number;
}

/** Passing tests clear the functions that they enter, so a quick suite runs whole. */
const QUICK_SUITE_SECONDS = 30;
/** Enough for a cold build, and for the probes to slow the tests down. */
const LEAST_SECONDS = 120;
const SLOWDOWN = 5;
/** What a suite that never ends has entered by then is all that it will enter. */
const ENDLESS_SUITE_SECONDS = 20;

export async function traceFailure(
  experiment: Omit<Experiment, 'deadline'>,
  { gate, report, seconds }: FailedSuite,
  sources: SourceText[],
): Promise<TracedFailure> {
  const failing = listFailingTests(report);
  // Nothing runs in code that does not load or build.
  if (failsToBuild(report) && seconds !== undefined) return {};
  const limit = seconds === undefined ? ENDLESS_SUITE_SECONDS : Math.max(LEAST_SECONDS, seconds * SLOWDOWN);
  const deadline = Date.now() + Math.min(limit, gate.timeoutSeconds) * 1000;
  const focus = failing.length > 0 && (seconds ?? Infinity) > QUICK_SUITE_SECONDS ? failing : undefined;
  const trace = await traceTests({ ...experiment, deadline }, gate, sources, focus);
  const ids = new Set(failing.map(({ id }) => id));
  // A probe that broke the run, as by a missing file in the side checkout, says nothing of the failure.
  if (!trace || (ids.size > 0 && !trace.tests.some(({ id }) => ids.has(id)))) return {};
  return { spectrum: countEntries(trace, ({ id }) => ids.has(id)), seconds: trace.seconds };
}

export function failsToBuild(report: TestReport | undefined): boolean {
  return Boolean(report?.errors.length) && listFailingTests(report).length === 0;
}

export function listFailingTests(report: TestReport | undefined): TestCase[] {
  return report?.tests.filter(({ status, excuse }) => status === 'failed' && !excuse) ?? [];
}
