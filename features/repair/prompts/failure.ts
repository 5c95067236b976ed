import type { TestReport } from '../../../ecosystems/common/runners/test-results.js';
import { failureOutputs } from '../../../ecosystems/tools.js';
import {
  clipMiddle,
  markdownBlock,
  markdownCode,
  oneLine,
  plural,
  stripControls,
} from '../../../platform/text/plain-text.js';
import { listFailingTests } from '../trace-failure.js';
import { withoutRoot } from './frames.js';

export interface Failure {
  command: string;
  output: string;
  report?: TestReport;
}

/** One failing test or build error, with only what explains it. */
export interface Symptom {
  /** Left out when the runner was not recognised, and `detail` is all its output. */
  name?: string;
  file?: string;
  detail: string;
}

const MAX_DETAILED = 4;
const MAX_NAMED = 8;
const MIN_DETAIL_LENGTH = 500;
const MAX_LINE_LENGTH = 300;
const NOISE = [/^\s*(?:[✓✔] |ok \d+ |PASS )/, /^[\s_=⎯^~-]*$/, ...failureOutputs.flatMap(({ noise }) => noise)];
/** Such an error is the same in every test that meets it. A failed assertion has its own values. */
const NAMED_ERROR = /\b(?!Assertion)\w+(?:Error|Exception): .+/;
const COMPLAINT = /error|fail|assert|panic|exception|expected|not ok|traceback/i;

export function listSymptoms({ output, report }: Failure, root: string, mask: (text: string) => string): Symptom[] {
  // Masked before anything is cut, since half a secret is not recognised.
  const clean = (text: string) => condense(mask(withoutRoot(stripControls(text), root)));
  const failed = [...(report?.errors ?? []), ...listFailingTests(report)];
  const symptoms = failed.map(({ name, file, detail = '' }) => ({ name: mask(name), file, detail: clean(detail) }));
  return symptoms.some(({ detail }) => detail !== '') ? symptoms : [{ detail: clean(output) }, ...symptoms];
}

/** The symptoms that are worth their details: one for each way of failing, and the first ones after that. */
export function leadingSymptoms(symptoms: Symptom[]): Symptom[] {
  const byShape = new Map<string, Symptom>();
  for (const symptom of symptoms.filter(({ detail }) => detail !== '')) {
    const shape = `${symptom.file}:${symptom.name?.replace(/\[.*|\d+/g, '')}`;
    if (!byShape.has(shape)) byShape.set(shape, symptom);
  }
  return [...new Set([...byShape.values(), ...symptoms])].slice(0, MAX_DETAILED);
}

/** Of the leading symptoms, at most `count`, and only the first of those that make the same complaint. */
export function distinctSymptoms(symptoms: Symptom[], count: number): Symptom[] {
  const leading = leadingSymptoms(symptoms).filter(({ detail }) => detail !== '');
  const complaints = leading.map(({ detail }) => NAMED_ERROR.exec(detail)?.[0] ?? detail);
  return leading.filter((_, at) => complaints.indexOf(complaints[at] ?? '') === at).slice(0, count);
}

/** Quotes the `quoted` symptoms while there is room, and names the others. */
export function describeFailure(command: string, symptoms: Symptom[], quoted: Symptom[], maxLength: number): string {
  const detailed = quoted.slice(0, Math.max(1, Math.floor(maxLength / MIN_DETAIL_LENGTH)));
  const parts = detailed.map(({ name, detail }) => {
    const block = markdownBlock(fit(detail, Math.floor(maxLength / detailed.length)));
    return name ? `${oneLine(name, 200)}\n${block}` : block;
  });
  const others = symptoms.filter((symptom) => !detailed.includes(symptom)).flatMap(({ name }) => name ?? []);
  const names = others.slice(0, Math.min(MAX_NAMED, Math.ceil(maxLength / 400))).map((name) => oneLine(name, 80));
  const rest = others.length > names.length ? `, and ${plural(others.length - names.length, 'other')}` : '';
  if (names.length > 0) parts.push(`Also failing: ${names.join(', ')}${rest}.`);
  return [`# Failure of ${markdownCode(oneLine(command, 80))}`, ...parts].join('\n\n');
}

function condense(output: string): string {
  const lines = failureOutputs
    .reduce((text, each) => each.condense?.(text) ?? text, output)
    .split('\n')
    .map((line) => line.trimEnd());
  // A recursion repeats its frame, and the line of source under it.
  const isRepeated = (at: number, from: number) => at >= 2 && [from, from + 1].every((n) => lines[n] === lines[n - 2]);
  return lines
    .filter((line, at) => line === '' || !(isRepeated(at, at) || isRepeated(at, at - 1)))
    .map((line) => (line.length > MAX_LINE_LENGTH ? clipMiddle(line, MAX_LINE_LENGTH).replaceAll('\n', ' ') : line))
    .filter(
      (line, at, all) => line !== all[at - 1] && (/Error\b/.test(line) || !NOISE.some((noise) => noise.test(line))),
    )
    .join('\n');
}

/** Keeps the lines around each complaint, since in a long output they may be anywhere. */
function fit(detail: string, maxLength: number): string {
  if (detail.length <= maxLength) return detail;
  const lines = detail.split('\n');
  const complains = lines.map((line) => COMPLAINT.test(line) || /^[E>] /.test(line));
  if (!complains.includes(true)) return clipMiddle(detail, maxLength);
  const kept = lines.map((line, at) =>
    complains.slice(Math.max(0, at - 6), at + 3).includes(true) ? line : undefined,
  );
  const marked = kept.flatMap((line, at) => line ?? (at > 0 && kept[at - 1] === undefined ? [] : '[lines left out]'));
  return clipMiddle(marked.join('\n'), maxLength);
}
