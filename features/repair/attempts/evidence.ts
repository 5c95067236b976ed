// What the probes see of a run's failure, with and without a proposed repair.
import type { SourceText } from '../../../platform/files/source.js';
import type { Edit } from '../../../platform/git/edit.js';
import { toStoredForm } from '../../../platform/git/edits/stored-form.js';
import { overlayTree } from '../../../platform/git/trees.js';
import { type Gate, isRed, recallGate, requireGate } from '../../gates/index.js';
import { traceTests } from '../../proof/index.js';
import { withoutRoot } from '../prompts/frames.js';
import { type Failure, listSymptoms } from '../prompts/failure.js';
import type { Repair } from '../repair.js';
import { countEntries, type Spectrum } from '../spectrum.js';
import { type FailedSuite, listFailingTests, type TracedFailure, traceFailure } from '../trace-failure.js';

/** Enough for a slow start, and short enough that an endless loop costs seconds. */
const LEAST_RETEST_SECONDS = 10;
const RETEST_SLOWDOWN = 5;

/** Traces the judged tree once, however many prompts ask. */
export async function traceJudgedTree(run: Repair, sources: SourceText[]): Promise<Spectrum | undefined> {
  const known = await recallTrace(run);
  if (known) return known.spectrum;
  await run.report('working', 'Finding out what the failing tests run');
  const experiment = { repository: run.repository, tree: run.record.tree, laboratory: run.openLaboratory() };
  const traced = await traceFailure(experiment, await recallSuite(run), sources);
  await run.keep(`trace-${run.record.tree}`, traced);
  return traced.spectrum;
}

export function recallTrace(run: Repair): Promise<TracedFailure | undefined> {
  return run.recall<TracedFailure>(`trace-${run.record.tree}`);
}

/** With the edits made, what the tests enter that do not pass without them. */
export async function traceEdits(run: Repair, edits: Edit[], sources: SourceText[]): Promise<Spectrum | undefined> {
  const { repository, record } = run;
  const { report } = await recallSuite(run);
  const gate = await limitRetest(run);
  const tree = await overlayTree(repository, record.tree, await toStoredForm(repository, edits), 'after');
  const deadline = Date.now() + gate.timeoutSeconds * 1000;
  const trace = await traceTests({ repository, tree, deadline, laboratory: run.openLaboratory() }, gate, sources);
  const settled = new Set(report?.tests.flatMap(({ id, status, excuse }) => (status === 'passed' || excuse ? id : [])));
  return trace && countEntries(trace, ({ id }) => !settled.has(id));
}

/** The test gate with a time limit drawn from the suite's own time, where a whole run has shown that. */
export async function limitRetest(run: Repair, sideSeconds = 0): Promise<Gate> {
  const { gate, report, seconds } = await recallSuite(run);
  if (seconds === undefined || !report || report.errors.length > 0 || report.isPartial) return gate;
  const usual = Math.max(seconds, sideSeconds, (await recallTrace(run))?.seconds ?? 0);
  const limit = Math.ceil(LEAST_RETEST_SECONDS + usual * RETEST_SLOWDOWN);
  return { ...gate, timeoutSeconds: Math.min(gate.timeoutSeconds, limit) };
}

/** A test that now fails early may have gone on to slow work before the task, and will again once it is mended. */
export async function timeFailuresAtBase(run: Repair): Promise<number> {
  const { base } = run.request;
  const key = `base-seconds-${run.record.tree}`;
  const known = base.source === 'empty' ? 0 : await run.recall<number>(key);
  if (known !== undefined) return known;
  const { gate, report } = await recallSuite(run);
  const { result } = await run.runGate(gate, {
    focus: listFailingTests(report),
    side: await run.layOutAside(base.rev),
  });
  const seconds = result.status === 'timed_out' ? 0 : result.duration_seconds;
  await run.keep(key, seconds);
  return seconds;
}

/** What the failing tests and the compiler said, with paths relative to the repository. */
export async function recallErrors(run: Repair): Promise<string> {
  const { root } = run.repository;
  const compile = await recallGate(run, run.record.gatesFrom, 'compile');
  const symptoms = listSymptoms(await recallFailure(run), root, String);
  const compiler = compile && isRed(compile.result) ? withoutRoot(compile.outcome?.output ?? '', root) : '';
  return [...symptoms.map(({ detail }) => detail), compiler].join('\n');
}

export async function recallFailure(run: Repair): Promise<Failure> {
  const test = await recallGate(run, run.record.gatesFrom, 'test');
  const timedOut = test?.result.status === 'timed_out' ? `\nThe command ${test.result.reason}.` : '';
  return {
    command: test?.result.command ?? '',
    output: (test?.outcome?.output ?? '') + timedOut,
    report: test?.report,
  };
}

export async function recallSuite(run: Repair): Promise<FailedSuite> {
  const test = await recallGate(run, run.record.gatesFrom, 'test');
  const seconds = test?.result.status === 'timed_out' ? undefined : test?.result.duration_seconds;
  return { gate: requireGate(run, 'test'), report: test?.report, seconds };
}
