// Before any agent starts: is a fresh worktree as green as the user's checkout? If not, each task would be blamed for
// failures that no agent can mend, or would have them excused as old.
import { UserError } from '../../../platform/errors.js';
import { findCommit } from '../../../platform/git/repository.js';
import { diffTrees } from '../../../platform/git/trees.js';
import { oneLine } from '../../../platform/text/plain-text.js';
import { listSome } from '../../../platform/text/wording.js';
import { explainLack, takeSnapshot } from '../../checkout/index.js';
import { type Gate, type GateEvidence, selectMergeGates, willRun } from '../../gates/index.js';
import { type Assignment, unlockCheckout } from '../../runs/index.js';
import type { CheckSite } from '../sites.js';
import { enterWorktree, furnishWorktree, targetHead } from '../worktree.js';
import { findShortfall, isGreen, type Shortfall } from './compare.js';
import { findLack } from './find-lack.js';

interface RedGate {
  gate: Gate;
  evidence: GateEvidence;
}

/** A plan may give each task a command of its own. */
const MOST_COMMANDS = 6;
/** So that a flaky test does not stop the run. */
const RERUNS = 3;

/** Runs the tasks' gates in the merge queue's worktree. The user's checkout is needed only if one is red. */
export async function tryFreshWorktree(run: CheckSite): Promise<{ isRed: boolean }> {
  const gates = run.request.config.worktrees.check
    ? listGates((await run.recall<Assignment[]>('assignments')) ?? [])
    : [];
  if (gates.length === 0) return { isRed: false };
  await run.report('working', 'Checking a fresh worktree');
  // The user's own commit, since only that can be compared with their checkout.
  const head = (await findCommit(run.origin, 'HEAD')) ?? (await targetHead(run));
  await enterWorktree(run, run.worktree, head);
  const failure = await furnishWorktree(run, head);
  if (failure) throw new UserError(oneLine(`${failure.reason} ${failure.output.slice(-300)}`));
  const red: RedGate[] = [];
  for (const gate of gates) {
    const evidence = await run.runGate(gate, {});
    if (!isGreen(evidence)) red.push({ gate, evidence });
    if (gate.name === 'test') run.noteOldFailures(evidence.result.failing);
  }
  await run.keep('red-in-worktree', red);
  return { isRed: red.length > 0 };
}

/** Throws if a gate that was red in the worktree does better in the user's checkout. It lets go of the checkout. */
export async function compareWithCheckout(run: CheckSite): Promise<void> {
  try {
    for (const red of (await run.recall<RedGate[]>('red-in-worktree')) ?? []) await compareGate(run, red);
  } finally {
    await unlockCheckout(run.origin, run.request.runId);
  }
}

async function compareGate(run: CheckSite, { gate, evidence }: RedGate): Promise<void> {
  await run.report('working', `The ${gate.name} gate is red in a fresh worktree, so it is tried in your checkout`);
  const uncommitted = await diffTrees(run.origin, 'HEAD', await takeSnapshot(run.origin));
  const inCheckout = await run.runGate(gate, { side: run.origin });
  const shortfall = findShortfall(evidence, inCheckout);
  if (!shortfall) return;
  const isMended = async () => !findShortfall(await run.runGate(gate, { focus: shortfall.focus }), inCheckout);
  for (let tries = 0; tries < RERUNS; tries++) if (await isMended()) return;

  await run.publish(`worktree-${gate.name}.log`, run.masker.mask(evidence.outcome?.output ?? ''));
  const { needed, untried } = await findLack(run.origin, run.repository, isMended);
  const files = uncommitted.map((edit) => edit.path).filter((file) => !run.isOwnFile(file));
  const cause =
    needed.length > 0
      ? `It lacks ${listSome(needed, 10)}, which git ignores. List that in .worktreeinclude, or have worktrees.setup make it.`
      : guessCause(files, untried, run.request.config.worktrees.setup);
  throw new UserError(`No agent was started: ${describeShortfall(gate, evidence, shortfall)} ${cause}`);
}

function describeShortfall({ name }: Gate, { result }: GateEvidence, { names }: Shortfall): string {
  const what = oneLine(names.length > 0 ? listSome(names, 3) : result.reason, 300);
  return `the ${name} gate fails in a fresh worktree where it does not in your checkout (${what}).`;
}

function guessCause(uncommitted: string[], untried: string[], setup: string | undefined): string {
  const causes = [
    uncommitted.length > 0 && `It lacks your uncommitted ${listSome(uncommitted, 10)}. Commit what the gate needs.`,
    (untried.length > 0 || uncommitted.length === 0) && explainLack({ lacking: untried }),
    setup !== undefined && 'Its packages are only those that worktrees.setup installs.',
  ];
  return causes.filter(Boolean).join(' ');
}

function listGates(assignments: Assignment[]): Gate[] {
  const gates = assignments.flatMap(({ gates: own, exemption }) => (exemption ? [] : selectMergeGates(own)));
  const distinct = new Map(gates.filter(willRun).map((gate) => [`${gate.name} ${gate.command}`, gate]));
  return [...distinct.values()].slice(0, MOST_COMMANDS);
}
