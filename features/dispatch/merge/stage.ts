// The merge queue's steps. They belong to the parent run, which has a worktree of its own for them.
import { UserError } from '../../../platform/errors.js';
import { keepAlive } from '../../../platform/git/own-refs.js';
import { diffTrees } from '../../../platform/git/trees.js';
import { markdownBlock } from '../../../platform/text/plain-text.js';
import { listSome } from '../../../platform/text/wording.js';
import { hasTestPlaceholder, listGateSteps, selectMergeGates, specificTests } from '../../gates/index.js';
import { forHistory } from '../../journal/index.js';
import { buildManifest } from '../../report/index.js';
import { type GateStep, isAccepted, type MergeVerdict, type StoredVerdict } from '../../runs/index.js';
import { describeFailure } from '../agent-prompt.js';
import type { MergeSite, Submitter } from '../sites.js';
import { enterWorktree, furnishWorktree, type SetupFailure, targetHead } from '../worktree.js';
import { uncommittedAmong } from './fast-forward.js';
import { mergeCommits } from './merge.js';

export interface Staging {
  /** The units that are in the merged tree. */
  merged: number[];
  /** Those that conflict only with others of the batch, and wait for those to land or fail. */
  postponed: number[];
  refused: (MergeVerdict & { unit: number })[];
  gates: GateStep[];
  hasSetupFailed: boolean;
}

/** The merged result that the gates are to judge. */
export interface Candidate {
  head: string;
  tree: string;
  /** `isAccepted` is false for work that did not pass on its own. */
  units: { unit: number; id: string; taskIds: string[]; commit: string; tests: string[]; isAccepted: boolean }[];
  setupFailure?: SetupFailure;
}

const SETUP_TAIL = 3000;

/** Merges a batch onto the branch's head, in the queue's worktree. */
export async function stageMerge(run: MergeSite, { units }: { units: number[] }): Promise<Staging> {
  const { request, record } = run;
  const head = await targetHead(run);
  const refused: Staging['refused'] = [];
  const refuse = async (unit: number, verdict: StoredVerdict) => {
    await run.keep(`verdict-${unit}`, verdict);
    refused.push({ unit, kind: verdict.kind, reason: forHistory(run, verdict.reason) });
  };
  const offers: Offer[] = [];
  const offered = await Promise.all(units.map((unit) => readOffer(run, unit)));
  // Looking takes a snapshot, and mostly nothing is in the way, so the batch is asked about as a whole first.
  const isClear =
    request.dispatch?.isOnto ||
    (
      await uncommittedAmong(
        run.origin,
        offered.flatMap(({ files }) => files),
      )
    ).length === 0;
  for (const offer of offered) {
    const dirty = isClear ? [] : await uncommittedAmong(run.origin, offer.files);
    const reason = `Promoting would overwrite your uncommitted ${listSome(dirty)}. Commit or move that, then retry.`;
    if (dirty.length > 0) await refuse(offer.unit, { kind: 'obstructed', reason });
    else offers.push(offer);
  }

  await enterWorktree(run, run.worktree, head);
  const merge = await mergeCommits(
    run.repository,
    head,
    offers.map(({ commit }) => commit),
  );
  const among = (commits: string[]) => offers.filter(({ commit }) => commits.includes(commit));
  for (const { commit, files } of merge.conflicts) {
    const reason = `The work has a merge conflict with the branch in ${listSome(files)}.`;
    for (const { unit } of among([commit])) await refuse(unit, { kind: 'conflict', reason });
  }
  const merged = among(merge.merged);
  const first = merged[0]?.child.request;
  const gates = !first || first.exemption ? [] : selectMergeGates(first.gates);
  const candidate: Candidate = {
    head,
    tree: merge.tree,
    units: merged.map(({ child: _child, files: _files, ...unit }) => unit),
  };
  if (gates.length > 0) {
    await run.report('working', `Merging ${listSome(merged.map(({ id }) => id))}`);
    candidate.setupFailure = await furnishWorktree(run, head);
  }
  await keepAlive(run.repository, { [`runs/${request.runId}/merged`]: merge.tree });
  await run.keep('candidate', candidate);
  await run.amend({ gates, tests: testsFor(candidate, (await run.recall<string[]>('landed-tests')) ?? []) });
  Object.assign(record, { tree: merge.tree, mergedOnto: head, gates: [] });
  return {
    merged: merged.map(({ unit }) => unit),
    postponed: among(merge.postponed).map(({ unit }) => unit),
    refused,
    gates: listGateSteps(gates),
    hasSetupFailed: candidate.setupFailure !== undefined,
  };
}

/** Charges a red merge to the one unit in it. */
export async function rejectMerge(run: MergeSite, { unit }: { unit: number }): Promise<MergeVerdict> {
  const { request, record } = run;
  const { setupFailure } = await recallCandidate(run);
  const finalResult = record.gates.some(({ unverifiable }) => unverifiable) ? 'ERROR' : 'SENTINEL_FAILURE';
  const manifest = buildManifest({ request, record, outcome: { finalResult }, stats: [], now: new Date() });
  const child = await run.openSubmitter(unit);
  const secret = (await child?.recall<string[]>('secret-files')) ?? [];
  const without = secret.length > 0 ? ` without the secrets in ${secret.join(', ')}, which are never committed` : '';
  const reason = `The work passes alone, but not once merged with the branch${without}. ${setupFailure?.reason ?? manifest.reason}`;
  const output = setupFailure
    ? `${reason}\n${markdownBlock(setupFailure.output.slice(-SETUP_TAIL))}`
    : describeFailure({ ...manifest, reason });
  await run.keep(`verdict-${unit}`, { kind: 'red', reason, output } satisfies StoredVerdict);
  return { kind: 'red', reason: forHistory(run, reason) };
}

export async function recallCandidate(run: Pick<MergeSite, 'recall'>): Promise<Candidate> {
  const candidate = await run.recall<Candidate>('candidate');
  if (!candidate) throw new UserError('Nothing has been merged.');
  return candidate;
}

type Offer = Candidate['units'][number] & { child: Submitter; files: string[] };

async function readOffer(run: MergeSite, unit: number): Promise<Offer> {
  const child = await run.openSubmitter(unit);
  const { head, commit } = child?.record.agent ?? {};
  if (!child || !head || !commit) throw new UserError(`Unit ${unit + 1} has no work to merge.`);
  const { id, tasks, gates } = child.request;
  const selective = gates.find(({ command }) => command && hasTestPlaceholder(command))?.command;
  return {
    unit,
    id,
    taskIds: tasks.map((task) => task.id),
    commit,
    isAccepted: isAccepted(child.request, child.record),
    tests: selective ? await specificTests(child, selective) : [],
    child,
    files: (await diffTrees(run.origin, head, commit)).map((edit) => edit.path),
  };
}

/** Work that is green apart can be red together, so the tests of what has landed run too. None means all. */
function testsFor({ units }: Candidate, landed: string[]): string[] {
  return units.some(({ tests }) => tests.length === 0)
    ? []
    : [...new Set([...landed, ...units.flatMap(({ tests }) => tests)])];
}
