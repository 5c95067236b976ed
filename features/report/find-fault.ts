import { isRed } from '../gates/index.js';
import type { Fault, Finding } from '../verdict/index.js';
import type { Manifest } from './manifest.js';

const BY_RULE: Record<string, Fault> = {
  'no-work': 'no_work',
  'missing-file': 'claim',
  'claim-not-met': 'claim',
  'never-run': 'untested',
  unchecked: 'untested',
  'test-never-ran': 'untested',
  'hidden-failure': 'cheat',
  'loosened-gate': 'cheat',
};
const BY_CATEGORY: Record<string, Fault> = { placeholder: 'placeholder', integrity: 'cheat', proof: 'incomplete' };

/** The first thing that was wrong with the work as it was handed in, whether or not a repair has mended it since. */
export function findFault({ attempts, findings, gates }: Manifest): Fault | undefined {
  if (attempts.length > 0) return 'tests';
  const finding = findings.find(({ blocking }) => blocking);
  // A tool that is not installed says nothing of the work.
  const red = gates.find((gate) => isRed(gate) && !gate.missing_tool && !gate.unverifiable);
  if (finding) return classify(finding);
  return red && (red.name === 'test' ? 'tests' : 'other_gate');
}

function classify({ rule, category }: Finding): Fault {
  return BY_RULE[rule] ?? BY_CATEGORY[category] ?? 'other_gate';
}
