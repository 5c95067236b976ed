import { readErrorMessage } from '../../platform/errors.js';
import { ignoreDamage } from '../../platform/files/files.js';
import type { Repository } from '../../platform/git/repository.js';
import { patchBetween } from '../../platform/git/trees.js';
import type { Journal } from '../journal/index.js';
import { measureEdits, repairEdits } from '../repair/index.js';
import type { RunRecord, RunRequest } from '../runs/index.js';
import type { Outcome } from '../verdict/index.js';
import { buildManifest } from './build-manifest.js';
import type { Manifest } from './manifest.js';
import { memberManifests, withBlockedMembers } from './member-manifest.js';
import { publishRepair } from './repair-file.js';
import { readManifest, writeReport } from './reports.js';
import { logRuns } from './sentinel-log.js';

/** What a run's reports are drawn from. */
export interface ReportedRun extends Pick<Journal, 'masker' | 'publish'> {
  repository: Repository;
  /** The user's checkout, where the reports go. */
  origin: Repository;
  request: RunRequest;
  record: RunRecord;
}

/** Writes the manifest, patch, summary and log entry of a run as it stands. */
export async function publishRun(run: ReportedRun, outcome: Outcome): Promise<Manifest> {
  const { request, record } = run;
  const edits = repairEdits(record);
  const { stats, patch } = await measureEdits(run, edits);
  if (record.attempts.length > 0) await publishRepair(run, edits);
  const manifest = withBlockedMembers(buildManifest({ request, record, outcome, stats, now: new Date() }));
  // With no ladder there is no repair, and what a person wants to review is the agent's work.
  const { head, commit } = record.agent ?? {};
  const masked = maskStrings(manifest, run);
  const shown = head && commit ? await patchBetween(run.origin, head, commit) : patch;
  await publish(run, [masked], async () => shown);
  return masked;
}

/** An open run's manifest. It is drawn from the record, so one that is gone or cut short is written again. */
export async function currentManifest(run: ReportedRun): Promise<Manifest> {
  const manifest = await readManifest(run.origin.root, run.request.id, run.request.runId).catch(ignoreDamage);
  return manifest ?? publishRun(run, { finalResult: run.record.paused ? 'WAITING' : 'RUNNING' });
}

/** A running run as its record stands, which is further than its stored manifest. It writes nothing. */
export async function draftManifest(run: ReportedRun): Promise<Manifest> {
  const { request, record } = run;
  const { stats } = await measureEdits(run, repairEdits(record));
  const outcome: Outcome = { finalResult: 'RUNNING' };
  return maskStrings(buildManifest({ request, record, outcome, stats, now: new Date(request.startedAt) }), run);
}

/** Publishes each task's share of `whole`. */
export async function publishMembers(run: ReportedRun, whole: Manifest): Promise<Manifest[]> {
  const members = memberManifests(whole, run.request, run.record.scan).map((member) => ({
    ...member,
    title: member.title && run.masker.mask(member.title),
  }));
  const repair = repairEdits(run.record);
  await publish(run, members, async ({ files_changed: repaired }) => {
    const edits = repair.filter(({ path }) => repaired.some(({ file }) => file === path));
    return (await measureEdits(run, edits)).patch;
  });
  return members;
}

async function publish(
  { origin, request, record }: ReportedRun,
  manifests: Manifest[],
  findPatch: (manifest: Manifest) => Promise<Uint8Array>,
): Promise<void> {
  const decided = manifests.filter(hasVerdict);
  await logRuns(origin, request.config.cascade.log_file, decided).catch((error: unknown) => {
    for (const manifest of decided)
      manifest.warnings = [...manifest.warnings, `The log was not written: ${readErrorMessage(error)}`];
  });
  for (const manifest of manifests) {
    // Until a run has a verdict or a repair to tell of, the task's folder keeps showing the last run that had.
    const isLatest = hasVerdict(manifest) || record.cascade !== undefined;
    await writeReport(origin.root, manifest, await findPatch(manifest), isLatest);
  }
}

function hasVerdict(manifest: Manifest): boolean {
  return manifest.final_result !== 'RUNNING';
}

function maskStrings(manifest: Manifest, { masker }: ReportedRun): Manifest {
  const isIdentifier = (key: string) => /_id$|^(tree|rev|ref|patch|commit|head|promoted)$/.test(key);
  const mask = (key: string, value: unknown) =>
    typeof value === 'string' && !isIdentifier(key) ? masker.mask(value) : value;
  return JSON.parse(JSON.stringify(manifest, mask)) as Manifest;
}
