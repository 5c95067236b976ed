import type { TestFocus } from '../../../ecosystems/common/runners/test-results.js';
import { succeeded } from '../../../platform/process/command-outcome.js';
import { type GateEvidence, listFailures } from '../../gates/index.js';

/** How a gate did worse in a worktree than in the user's checkout. */
export interface Shortfall {
  /** The tests and test files that fail only there. Empty when the gate does not tell them. */
  names: string[];
  /** Set when it is enough to run these again. */
  focus?: TestFocus;
}

/** With no excuses: a known failure that the user's checkout does not have is a fault of the worktree too. */
export function isGreen({ outcome, report, result }: GateEvidence): boolean {
  if (!outcome || !succeeded(outcome) || result.unverifiable) return false;
  return !report || listFailures(report).length === 0;
}

export function findShortfall(worktree: GateEvidence, checkout: GateEvidence): Shortfall | undefined {
  if (isGreen(worktree)) return undefined;
  const passed = listIds(checkout, 'passed');
  const { report } = worktree;
  if (!report || !checkout.report) return isGreen(checkout) || passed.size > 0 ? { names: [] } : undefined;

  const [failed, broken] = [listIds(checkout, 'failed'), checkout.report.errors.map(({ name }) => name)];
  const tests = report.tests.filter(({ id, status }) => status === 'failed' && !failed.has(id));
  const errors = report.errors.filter(({ name }) => !broken.includes(name));
  const names = [...errors, ...tests].map(({ name, masked }) => masked?.name ?? name);
  if (names.length === 0) return isGreen(checkout) ? { names } : undefined;
  // A red test that the user has deleted, or that their run never reached, has not been seen to pass.
  const passedThere = listIds(worktree, 'passed');
  const isLost =
    errors.length > 0 ? [...passed].some((id) => !passedThere.has(id)) : tests.some(({ id }) => passed.has(id));
  return isLost ? { names, focus: errors.length === 0 ? tests : undefined } : undefined;
}

function listIds({ report }: GateEvidence, status: 'passed' | 'failed'): Set<string> {
  return new Set(report?.tests.filter((test) => test.status === status).map(({ id }) => id));
}
