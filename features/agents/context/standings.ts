import type { FileStat } from '../../../platform/git/edit.js';
import type { InterfaceChange } from '../../radius/index.js';
import { type Manifest, withVerdictsOfWholes } from '../../report/index.js';
import { runFolder, WORKTREE_ID } from '../../runs/index.js';
import { isPass } from '../../verdict/index.js';
import { isAgentId } from '../hooks/session.js';

/** Where a task stands: its latest verdict, with every repair of its runs that has not been undone. */
export interface Standing extends Manifest {
  /** The summary.md that says most, relative to the repository. */
  summary: string;
}

/** One for each task that has something to tell. Both lists are newest first. */
export function listStandings(manifests: Manifest[]): Standing[] {
  const byTask = new Map<string, [Manifest, ...Manifest[]]>();
  for (const run of withVerdictsOfWholes(manifests)) {
    // The tasks of a wave speak for it.
    const isWave = run.tasks.length > 0 && !run.tasks.includes(run.task_id);
    if (isWave || run.final_result === 'RUNNING' || run.final_result === 'SKIPPED') continue;
    if (!byTask.get(run.task_id)?.push(run)) byTask.set(run.task_id, [run]);
  }
  const lastPass = manifests.find((run) => isPass(run.final_result) && !run.undone_at);
  return [...byTask.values()].flatMap((runs) => decideStanding(runs, lastPass) ?? []);
}

export function needsAttention({ result }: Manifest): boolean {
  return result !== 'PASS' && result !== 'SKIP';
}

export function listInterfaceChanges(manifest: Manifest): InterfaceChange[] {
  return [...manifest.interface_changes, ...manifest.task_change.breaking_changes];
}

export function isCleanPass(standing: Standing): boolean {
  return standing.result === 'PASS' && !hasChanges(standing);
}

function hasChanges(manifest: Manifest): boolean {
  return manifest.files_changed.length + listInterfaceChanges(manifest).length > 0;
}

function decideStanding(runs: [Manifest, ...Manifest[]], lastPass: Manifest | undefined): Standing | undefined {
  const latest = runs.find((run) => run.final_result === 'WAITING') ?? runs[0];
  const repairs = runs.filter((run) => run.files_changed.length > 0 && !run.undone_at).reverse();
  // What a failed run broke was measured again by the run after it.
  const lasting = runs.filter((run) => run === latest || run.result === 'PASS').reverse();
  // Nobody reruns a change that has no task, so any later pass answers for it.
  const isLoose = latest.task_id === WORKTREE_ID || isAgentId(latest.task_id);
  const isOvertaken = isLoose && latest.result !== null && lastPass !== undefined;
  const verdict = isOvertaken && lastPass.timestamp > latest.timestamp ? lastPass : latest;
  const { tier_used, iterations, cascade } = repairs.at(-1) ?? latest;
  const told = needsAttention(verdict) ? verdict : (repairs.at(-1) ?? latest);
  const standing: Standing = {
    ...verdict,
    task_id: latest.task_id,
    timestamp: told.timestamp,
    summary: `${runFolder(told.task_id, told.run_id)}/summary.md`,
    tier_used,
    iterations,
    undone_at: null,
    files_changed: addUp(repairs.flatMap((run) => run.files_changed)),
    interface_changes: compose(repairs.flatMap((run) => run.interface_changes)),
    task_change: {
      ...latest.task_change,
      breaking_changes: compose(lasting.flatMap((run) => run.task_change.breaking_changes)),
    },
    callers: latest.callers.length > 0 ? latest.callers : told.callers,
    fix_reason: repairs
      .map((run) => run.fix_reason)
      .join(' ')
      .trim(),
    tests_fixed: [...new Set(repairs.flatMap((run) => run.tests_fixed))],
    cascade: { ...cascade, affected_tasks: [...new Set(repairs.flatMap((run) => run.cascade.affected_tasks))] },
  };
  if (needsAttention(verdict)) return standing;
  // A pass that rested on an undone repair is no pass.
  if (verdict.undone_at) return undefined;
  return hasChanges(standing) || (verdict === latest && verdict.result === 'PASS') ? standing : undefined;
}

function addUp(stats: FileStat[]): FileStat[] {
  const byFile = new Map<string, FileStat>();
  for (const stat of stats) {
    const { additions = 0, deletions = 0 } = byFile.get(stat.file) ?? {};
    byFile.set(stat.file, { ...stat, additions: stat.additions + additions, deletions: stat.deletions + deletions });
  }
  return [...byFile.values()];
}

/** A symbol that changed twice goes from its first signature to its last. Takes the oldest change first. */
function compose(changes: InterfaceChange[]): InterfaceChange[] {
  const composed: InterfaceChange[] = [];
  for (const change of changes) {
    const earlier = composed.find(
      ({ file, container, symbol, after }) =>
        file === change.file &&
        container === change.container &&
        symbol === change.symbol &&
        (after === change.before || after === change.after),
    );
    if (earlier) Object.assign(earlier, { after: change.after, breaking: earlier.breaking || change.breaking });
    else composed.push({ ...change });
  }
  return composed.filter(({ before, after }) => before !== after);
}
