// Answers the page's questions about one run or review.
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { PLAN_FILE } from '../../features/checkout/index.js';
import { TAIL_FILE } from '../../features/journal/index.js';
import {
  type CascadeTerms,
  type Course,
  draftManifest,
  type Log,
  type Manifest,
  type Patch,
  ProgressReader,
  type ReviewDetail,
  type RunKey,
  takePage,
} from '../../features/report/index.js';
import { OpenRun, runFolder } from '../../features/runs/index.js';
import { createCheckoutMasker } from '../../features/scan/index.js';
import { isOpen } from '../../features/verdict/index.js';
import { UserError } from '../../platform/errors.js';
import { exists, ifExists } from '../../platform/files/files.js';
import { stripControls } from '../../platform/text/plain-text.js';
import type { Checkout } from '../runs/find-run.js';
import { watchForStalls } from '../runs/stall.js';
import { listLogs, readLog } from './logs.js';
import { readStoredPatch, readTaskPatch, type WholePatch } from './patches.js';
import type { RunIndex } from './run-index.js';

const LATEST_EVENTS = 200;
const LATEST_LINES = 200;

export class RunViews {
  private readonly root: string;
  /** The page asks for a large diff in many parts. */
  private lastPatch?: { key: string; patch: Promise<WholePatch> };

  constructor(
    private readonly checkout: Checkout,
    private readonly index: RunIndex,
  ) {
    this.root = checkout.repository.root;
  }

  /** A running run's stored manifest is from its start, so its record is asked. */
  async readManifest(key: RunKey): Promise<Manifest> {
    const row = this.index.require(key, 'run');
    const stored = this.index.findManifest(row);
    if (!stored) throw new UserError(`The record of this run of ${row.task_id} can no longer be read.`);
    if (stored.verified_with && isOpen(stored.final_result))
      return { ...stored, result: row.result, final_result: row.final_result, reason: row.reason };
    const open = stored.final_result === 'RUNNING' && (await this.open(row));
    // Its worktree may go at any moment.
    return open ? draftManifest(open).catch(() => stored) : stored;
  }

  async readTerms(key: RunKey): Promise<CascadeTerms | null> {
    const { request } = (await this.open(key)) ?? {};
    if (!request) return null;
    const { auto_update_tasks: writesNotes, re_orchestrate: rearranges } = request.config.cascade;
    return {
      writes_notes: writesNotes,
      rearranges_plan: rearranges && (await exists(path.join(this.root, PLAN_FILE))),
      commits: request.checkpoint,
    };
  }

  async readCourse(key: RunKey, isRunning: boolean): Promise<Course> {
    const events = await new ProgressReader(this.root, key.task_id, key.run_id).read();
    const progress = events.slice(-LATEST_EVENTS);
    const logs = await listLogs(this.root, runFolder(key.task_id, key.run_id));
    if (!isRunning) return { activity: null, progress, logs };
    const last = events.findLast(({ kind }) => kind !== 'warning');
    const stall = (await watchForStalls(this.checkout.home))(key.run_id) ?? null;
    const open = await this.open(key);
    const tail = open && (await ifExists(readFile(path.join(open.folder, TAIL_FILE), 'utf8')));
    const output = tail ? open.masker.mask(stripControls(tail)).split('\n').slice(-LATEST_LINES).join('\n') : '';
    return { activity: { step: last?.kind === 'working' ? last : null, output, stall }, progress, logs };
  }

  async review(key: RunKey): Promise<ReviewDetail> {
    const row = this.index.require(key, 'review');
    const course = await this.readCourse(row, row.final_result === 'RUNNING');
    return { row: { ...row, keywords: undefined }, report: this.index.readReview(row.run_id) ?? null, ...course };
  }

  /** `of` is the task's change, the repair, or the number of an attempt. */
  async patch(key: RunKey, of: 'task' | 'repair' | number, page: number): Promise<Patch> {
    const run = await this.readManifest(key);
    const identity = JSON.stringify([key, of, run.timestamp, run.tree]);
    if (page === 1 || this.lastPatch?.key !== identity) {
      const patch =
        of === 'task'
          ? readTaskPatch(this.checkout.repository, run)
          : readStoredPatch(this.root, run, of === 'repair' ? undefined : of);
      this.lastPatch = { key: identity, patch };
    }
    const { files, ...about } = await this.lastPatch.patch;
    const taken = takePage(files, page);
    return { ...taken, ...about, text: await this.mask(key, taken.text) };
  }

  /** Logs were masked as they were written. */
  async log(key: RunKey, name: string): Promise<Log> {
    const row = this.index.require(key, 'run', 'review');
    const folder = runFolder((row.kind === 'run' && row.verified_with) || row.task_id, row.run_id);
    if (!(await listLogs(this.root, folder)).includes(name))
      throw new UserError(`This run of ${row.task_id} has no such log.`);
    const log = await readLog(this.root, `${folder}/${name}`);
    return { ...log, text: stripControls(log.text) };
  }

  private async mask(key: RunKey, text: string): Promise<string> {
    // An open run knows the secrets of its caller's environment too.
    const { masker = await createCheckoutMasker({ root: this.root, env: process.env }) } = (await this.open(key)) ?? {};
    return masker.mask(stripControls(text));
  }

  private open({ run_id: runId }: RunKey): Promise<OpenRun | undefined> {
    return OpenRun.open(this.checkout.home, runId).catch(() => undefined);
  }
}
