import { plural } from '../../platform/text/plain-text.js';
import type { FunctionState, Proof, ProofOutcome } from './proof.js';

/** What each state is called, from the best evidence to none. */
export const FUNCTION_STATES: Record<FunctionState, string> = {
  checked: 'checked',
  run: 'only run',
  unchecked: 'unchecked',
  never_run: 'never run',
  unknown: 'unknown',
};
const OTHER_STATES = (Object.entries(FUNCTION_STATES) as [FunctionState, string][]).slice(1);

/** The one line of evidence: "5 of 5 changed functions checked, 2 of 2 claims met". */
export function describeProof({ functions, claims, changed_expectations: expectations }: Proof): string {
  const count = (wanted: FunctionState) => functions.filter(({ state }) => state === wanted).length;
  const others = OTHER_STATES.flatMap(([state, words]) => (count(state) > 0 ? `${count(state)} ${words}` : []));
  const checked = `${count('checked')} of ${plural(functions.length, 'changed function')} checked`;
  return [
    functions.length === 0
      ? 'no changed function to check'
      : checked + (others.length > 0 ? ` (${others.join(', ')})` : ''),
    claims.length > 0 && `${claims.filter(({ met }) => met).length} of ${plural(claims.length, 'claim')} met`,
    expectations.length > 0 && `${plural(expectations.length, 'expectation')} changed`,
  ]
    .filter(Boolean)
    .join(', ');
}

/** The gate's own reason: the evidence, or else the first thing to mend. */
export function explainProof({ proof, findings }: ProofOutcome): string {
  const [first, ...more] = findings.filter(({ blocking }) => blocking);
  if (!first) return describeProof(proof);
  return first.message.replace(/\.$/, '') + (more.length > 0 ? ` (and ${plural(more.length, 'more finding')})` : '');
}
