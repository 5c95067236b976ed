// Tries single edits on the top suspects. Green is not yet right, so an edit counts only when the tests single it out.
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { SourceText } from '../../../platform/files/source.js';
import type { Gate } from '../../gates/index.js';
import type { Experiment } from '../../proof/index.js';
import { covers } from '../../retrieval/index.js';
import type { Suspect } from '../prompts/suspects.js';
import { isWellTested, type Spectrum } from '../spectrum.js';
import { type FailedSuite, listFailingTests } from '../trace-failure.js';
import { listSingleEdits, type SingleEdit } from './list-edits.js';

export interface Candidate extends SourceText {
  edit: SingleEdit;
}

const MOST_SUSPECTS = 3;
const MOST_CANDIDATES = 60;

export async function listCandidates(
  suspects: Suspect[],
  spectrum: Spectrum,
  read: (file: string) => Promise<string | undefined>,
): Promise<Candidate[]> {
  const isWorthTrying = ({ path: file, lines }: Suspect) =>
    spectrum.functions.some((each) => each.path === file && covers(lines, each.lines) && isWellTested(each, spectrum));
  const candidates: Candidate[] = [];
  for (const { path: file, lines } of suspects
    .filter(({ isEntered }) => isEntered)
    .slice(0, MOST_SUSPECTS)
    .filter(isWorthTrying)) {
    const text = (await read(file)) ?? '';
    for (const edit of await listSingleEdits(file, text, lines))
      candidates.push({ path: file, edit, text: text.slice(0, edit.start) + edit.text + text.slice(edit.end) });
  }
  return candidates.slice(0, MOST_CANDIDATES);
}

/** Each candidate with which the failing tests, and those beside them, pass. It ends at the deadline. */
export async function* findPassing(
  { laboratory, tree, deadline }: Experiment,
  { gate, report, seconds }: FailedSuite,
  candidates: Candidate[],
): AsyncGenerator<Candidate> {
  const failing = listFailingTests(report);
  const files = new Set(failing.map(({ file }) => file));
  const focus =
    report?.tests.filter((test) => files.has(test.file) && (test.status === 'passed' || failing.includes(test))) ?? [];
  let paced = gate;
  for (const candidate of focus.length > 0 ? candidates : []) {
    if (Date.now() >= deadline) return;
    const side = await laboratory.layOut(tree);
    await writeFile(path.join(side.root, candidate.path), candidate.text);
    const trial = await laboratory.run(paced, side, focus);
    const passed = new Set(trial.report?.tests.flatMap(({ id, status }) => (status === 'passed' ? id : [])));
    if (trial.result.status !== 'timed_out' && trial.report?.errors.length === 0)
      paced = keepPace(paced, trial.result.duration_seconds, seconds);
    if (focus.every(({ id }) => passed.has(id))) yield candidate;
  }
}

/**
 * Many edits make a loop endless, so a run that came to its end sets the pace.
 * It may have ended early by crashing, so the time that the red suite took is always allowed.
 */
export function keepPace(gate: Gate, seconds = Infinity, redSeconds = 0): Gate {
  return { ...gate, timeoutSeconds: Math.min(gate.timeoutSeconds, Math.ceil(2 + Math.max(3 * seconds, redSeconds))) };
}

/** The one candidate that passes. When several do, the tests cannot tell which is right. */
export async function findOnlyPassing(passing: AsyncIterable<Candidate>): Promise<Candidate | undefined> {
  let found: Candidate | undefined;
  for await (const candidate of passing) {
    if (found) return undefined;
    found = candidate;
  }
  return found;
}
