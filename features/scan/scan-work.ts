import path from 'node:path';
import type { Config } from '../../platform/config/schema.js';
import type { Repository } from '../../platform/git/repository.js';
import { plural } from '../../platform/text/plain-text.js';
import { diffTrees } from '../../platform/git/trees.js';
import { listSome } from '../../platform/text/wording.js';
import { type Base, describeBase } from '../checkout/index.js';
import { type Gate, willRun } from '../gates/index.js';
import type { Journal } from '../journal/index.js';
import { activeTasks, type FileClaim, type TaskGroup } from '../plan/index.js';
import { decideBlocking, isBlocking } from '../verdict/index.js';
import { findMissingWork } from './find-missing-work.js';
import { pinGates, type PinnedGates } from './pinned-gates.js';
import { type ChangeQuery, type ChangeScan, scanChange } from './scan-change.js';
import { blocksEveryTask, listJudgedTasks } from './shares.js';

/** What the scan needs of its run. */
export interface ScanSite extends Journal, Pick<ChangeQuery, 'repository' | 'isOwnFile' | 'findBrokenRules'> {
  request: TaskGroup & {
    repository: Repository;
    folder: string;
    base: Base;
    config: Config;
    gates: Gate[];
    otherTasks: FileClaim[];
    deferredFiles: string[];
    isPinned?: boolean;
    pinnedTree?: string;
    mayEditGates?: boolean;
  };
  record: { tree: string; head?: string; scan?: ChangeScan; judgedTrees?: { scan?: string } };
  /** Puts a new snapshot in the record. */
  beginJudging(): Promise<void>;
}

export interface ScanResult {
  verdict: 'go_on' | 'blocked' | 'nothing_to_judge';
  files: number;
  blocking: number;
}

/** Scans the task change. With `afterRepair` it is the tree that the last attempt's gates saw, not a new snapshot. */
export async function scanWork(run: ScanSite, { afterRepair }: { afterRepair: boolean }): Promise<ScanResult> {
  const { request, record, repository } = run;
  await run.report('working', `Scanning the change since ${describeBase(request.base)}`);
  if (!afterRepair) await run.beginJudging();

  const { config, otherTasks } = request;
  const waiting = request.tasks.filter(({ deferredTo }) => deferredTo !== undefined);
  const change = await scanChange({
    repository,
    config,
    base: request.base.rev,
    tree: record.tree,
    isOwnFile: run.isOwnFile,
    tasks: activeTasks(request),
    otherTasks: [...waiting, ...otherTasks],
    skeletonFiles: [...waiting.flatMap(({ files }) => files), ...request.deferredFiles],
    pinnedGates: request.isPinned ? await readPinnedGates(run) : undefined,
    findBrokenRules: run.findBrokenRules,
    signal: run.signal,
  });
  const missing = await findMissingWork(request, record, change.files);
  const undone = afterRepair ? (record.scan?.files ?? []).filter((file) => !change.files.includes(file)) : [];
  if (undone.length > 0) await run.warn(`The repair took back all that the task had changed in ${listSome(undone)}.`);
  const unbacked = config.placeholders.enabled ? missing.findings : [];
  record.scan = {
    ...change,
    findings: [...change.findings, ...unbacked.map((finding) => decideBlocking(finding, { kind: 'new' }, config))],
    notStarted: missing.notStarted,
  };
  record.judgedTrees = { ...record.judgedTrees, scan: record.tree };
  const blocking = record.scan.findings.filter(isBlocking).length;
  if (!afterRepair || blocking > 0) await announce(run, record.scan, blocking);

  const isIdle = request.tasks.length > 0 && listJudgedTasks(request, record.scan).length === 0;
  const verdict = isIdle ? 'nothing_to_judge' : blocksEveryTask(request, record.scan) ? 'blocked' : 'go_on';
  return { verdict, files: change.files.length, blocking };
}

async function readPinnedGates({ request, record, repository }: ScanSite): Promise<PinnedGates> {
  const folder = path.posix.join(path.relative(repository.root, request.folder), '/').replace(/^\//, '');
  const commands = request.gates.filter(willRun).map(({ command }) => command);
  const { pinnedTree, base, mayEditGates } = request;
  // Once git has collected that tree, the base stands in for it.
  const edits = pinnedTree ? await diffTrees(repository, pinnedTree, record.tree).catch(() => undefined) : undefined;
  const pinned = await pinGates(repository, (edits && pinnedTree) ?? base.rev, folder, commands);
  return { ...pinned, mayBeEdited: mayEditGates, agentsFiles: edits?.map((edit) => edit.path) };
}

async function announce(run: ScanSite, change: ChangeScan, blocking: number): Promise<void> {
  const { files, findings, leftToOthers, configFiles } = change;
  const warnings = findings.length - blocking;
  const found = [plural(blocking, 'blocking finding'), ...(warnings > 0 ? [plural(warnings, 'warning')] : [])];
  const since = describeBase(run.request.base);
  await run.report(
    blocking > 0 ? 'bad' : 'good',
    `Scan: ${found.join(', ')} in ${plural(files.length, 'file')} changed since ${since}`,
  );
  if (files.length + leftToOthers.length === 0) {
    // A pinned base is where the agent began, and no flag moves it.
    const advice = run.request.isPinned ? '' : ' Use --base to reach further back.';
    await run.warn(`Nothing changed since the base, so nothing was scanned.${advice}`);
  }
  if (leftToOthers.length > 0) {
    await run.warn(
      `Not verified until their own runs: ${listSome(leftToOthers.map(({ file, task }) => `${file} (${task})`))}.`,
    );
  }
  if (configFiles.length === 0 || run.request.base.source === 'empty') return;
  const effect = run.request.isPinned
    ? 'The config from before the work began applies'
    : 'This run uses it as it is now';
  await run.warn(`This change edits sentinel's config: ${listSome(configFiles)}. ${effect}.`);
}
