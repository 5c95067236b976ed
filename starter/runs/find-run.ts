// Finds the run that a command's ID argument means.
import path from 'node:path';
import { type Manifest, readReports, refuseUnreadableLatest } from '../../features/report/index.js';
import { REVIEW_ID } from '../../features/review/index.js';
import { OpenRun, runFolder, safeName } from '../../features/runs/index.js';
import { UserError } from '../../platform/errors.js';
import { exists } from '../../platform/files/files.js';
import { sentinelHome } from '../../platform/files/home.js';
import { openRepository, type Repository } from '../../platform/git/repository.js';
import { listSome } from '../../platform/text/wording.js';
import { notify } from '../output.js';
import type { Runtime } from '../runtime/index.js';

/** These commands read no config, so that a broken one cannot keep a run from being answered. */
export interface Checkout {
  repository: Repository;
  home: string;
}

export async function openCheckout(): Promise<Checkout> {
  return { repository: await openRepository(process.cwd(), process.env), home: sentinelHome() };
}

/** Calls `act` with the open runs that are meant, newest first. With none it returns undefined, and starts no server. */
export async function withOpenRuns<T>(
  { repository, home }: Checkout,
  meant: string | ((run: OpenRun) => boolean),
  act: (runs: [OpenRun, ...OpenRun[]], runtime: Runtime) => Promise<T>,
): Promise<T | undefined> {
  const isMeant = typeof meant === 'string' ? (run: OpenRun) => run.answersTo(meant) : meant;
  if (!(await OpenRun.list(home, repository.root)).some(isMeant)) return undefined;
  const [{ withRuntime }, { listSettledRuns }] = await Promise.all([
    import('../runtime/index.js'),
    import('./open-runs.js'),
  ]);
  return withRuntime(notify, async (runtime) => {
    const live = await listSettledRuns(runtime, home, repository);
    const [newest, ...older] = live.filter(isMeant).toReversed();
    return newest && (await act([newest, ...older], runtime));
  });
}

/** Whether `id` is `REVIEW` or a review's run. A task of that name comes first. */
export async function meansReview({ repository }: Checkout, id: string): Promise<boolean> {
  if (id.toUpperCase() === REVIEW_ID) return (await readReports(repository.root, id)).manifests.length === 0;
  const folder = path.join(repository.root, runFolder(REVIEW_ID, safeName(id)));
  return id !== '' && (await exists(folder)) && !(await exists(path.join(folder, 'manifest.json')));
}

/** Every recorded run of `id`, newest first. */
export async function recordedRuns({ root }: Repository, id: string): Promise<Manifest[]> {
  const { manifests } = await readReports(root, id);
  const isMeant = ({ verified_with: whole, run_id: runId, sentinel_id: sentinelId }: Manifest) =>
    !whole && [runId, sentinelId].some((name) => name?.toLowerCase() === id.toLowerCase());
  return manifests.length > 0 ? manifests : (await readReports(root)).manifests.filter(isMeant);
}

/** The newest of these dispatches that has paused or ended without starting the task `id`. */
export function findHolder(manifests: Manifest[], id: string): Manifest | undefined {
  const isMeant = (task: string) => task.toLowerCase() === id.toLowerCase();
  return manifests.find(({ not_started: held = {} }) => Object.keys(held).some(isMeant));
}

/** As `recordedRuns`, when there must be one. */
export async function requireManifests(repository: Repository, id: string): Promise<[Manifest, ...Manifest[]]> {
  const [newest, ...older] = await recordedRuns(repository, id);
  refuseUnreadableLatest(await readReports(repository.root, id));
  if (newest) return [newest, ...older];
  const { manifests, unreadable } = await readReports(repository.root);
  refuseUnreadableLatest({ manifests: [], unreadable: unreadable.filter(({ runId }) => runId === id) });
  const holder = findHolder(manifests, id);
  if (holder) throw new UserError(`${holder.task_id} has not started ${id}. ${holder.reason}`);
  const known = listSome([...new Set(manifests.map(({ task_id: taskId }) => taskId))], 8);
  throw new UserError(`There is no run of ${id}. ${known ? `Runs exist for ${known}.` : 'Nothing has run here yet.'}`);
}

export async function noOpenRun({ repository, home }: Checkout, id: string, name = id): Promise<UserError> {
  const [{ final_result: finalResult, result, run_id: runId }] = await requireManifests(repository, id);
  // This names a request or a record that cannot be read.
  await OpenRun.open(home, runId);
  const why = result
    ? `its last run ended ${finalResult}`
    : `its run is not in ${home}. Was it started with another SENTINEL_HOME?`;
  return new UserError(`${name} has no open run: ${why.replace(/[^?]$/, '$&.')}`);
}
