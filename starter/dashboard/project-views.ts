// Answers the page's questions from the project's files. It needs no Temporal server.
import {
  isOpenRow,
  listRuns,
  needsDecision,
  type Overview,
  type Patterns,
  type Pause,
  planWaves,
  type Manifest,
  type Row,
  type RunDetail,
  type RunFilter,
  type RunKey,
  type RunList,
  STATES,
  withStep,
} from '../../features/report/index.js';
import { readPatternLedger } from '../../features/review/index.js';
import { readErrorMessage } from '../../platform/errors.js';
import { localCluster, uiLink } from '../../platform/temporal/cluster.js';
import { liveRecord } from '../../platform/temporal/records.js';
import type { ProjectOptions } from '../project.js';
import type { Checkout } from '../runs/find-run.js';
import { watchForStalls } from '../runs/stall.js';
import { type Plan, readPlan } from './read-plan.js';
import { RunIndex } from './run-index.js';
import { RunViews } from './run-views.js';

const RECENT_RUNS = 8;

export class ProjectViews {
  readonly index: RunIndex;
  readonly ofRun: RunViews;
  private readonly root: string;

  constructor(
    private readonly checkout: Checkout,
    private readonly options: ProjectOptions,
  ) {
    this.root = checkout.repository.root;
    this.index = new RunIndex(this.root, checkout.home);
    this.ofRun = new RunViews(checkout, this.index);
  }

  async overview(): Promise<Overview> {
    const plan = await this.readPlan();
    const rows = await this.withSteps(this.index.rows);
    const paused = this.index.runs.filter(needsDecision).flatMap((row) => this.index.findManifest(row) ?? []);
    const running = rows
      .filter((row) => row.kind !== 'damaged')
      .filter((row) => row.final_result === 'RUNNING' && (row.kind === 'review' || !row.verified_with))
      .sort((one, other) => one.started_at.localeCompare(other.started_at));
    return {
      decisions: await Promise.all(paused.toReversed().map((manifest) => this.describePause(manifest, plan))),
      running: present(running, plan),
      recent: present(rows.filter((row) => !isOpenRow(row)).slice(0, RECENT_RUNS), plan),
      waves: planWaves(plan.tasks, plan.schedule, rows),
      total_runs: rows.length,
      damaged_runs: rows.filter(({ kind }) => kind === 'damaged').length,
      problems: plan.problems,
    };
  }

  async list(query: { filter: RunFilter; search: string; page: number }): Promise<RunList> {
    const plan = await this.readPlan();
    const list = listRuns(this.index.rows, query, plan.tasks);
    return { ...list, rows: present(await this.withSteps(list.rows), plan) };
  }

  async run(key: RunKey): Promise<RunDetail> {
    const [manifest, plan] = await Promise.all([this.ofRun.readManifest(key), this.readPlan()]);
    const { task_id: taskId, run_id: runId, verified_with: whole, children } = manifest;
    const isMember = (other: Row) => other.task_id !== taskId && other.run_id === (children?.[other.task_id] ?? runId);
    const members = whole ? [] : this.index.rows.filter(isMember);
    const own = this.index.rows.filter((other) => other.task_id === taskId);
    const others = own.filter((other) => other.run_id !== runId).slice(0, RECENT_RUNS);
    const isRunning = manifest.final_result === 'RUNNING';
    return {
      ...(await this.describePause(manifest, plan)),
      ...(await this.ofRun.readCourse({ task_id: whole ?? taskId, run_id: runId }, isRunning)),
      workflow_url: await this.workflowUrl(manifest),
      is_undoable: !isRunning && own.find((row) => row.kind === 'run' && row.holds_repair)?.run_id === runId,
      members: present(await this.withSteps(members), plan),
      other_runs: present(await this.withSteps(others), plan),
    };
  }

  async patterns(): Promise<Patterns> {
    try {
      const ledger = await readPatternLedger(this.root);
      const patterns = ledger.patterns
        .filter(({ occurrences }) => occurrences >= ledger.thresholds.recurring)
        .sort((one, other) => other.occurrences - one.occurrences)
        .map(({ id, description, category, occurrences, files, last_seen, status }) => {
          return { id, description, category, occurrences, files, last_seen, status };
        });
      return { patterns, problem: null };
    } catch (error) {
      return { patterns: [], problem: readErrorMessage(error) };
    }
  }

  private readPlan(): Promise<Plan> {
    return readPlan(this.checkout.repository, this.options);
  }

  private async describePause(manifest: Manifest, plan: Plan): Promise<Pause> {
    const terms = manifest.final_result === 'WAITING' ? await this.ofRun.readTerms(manifest) : null;
    return { manifest, title: findTitle(manifest, plan) ?? null, terms };
  }

  private async withSteps(rows: Row[]): Promise<Row[]> {
    const running = rows.filter((row) => row.final_result === 'RUNNING');
    if (running.length === 0) return rows;
    const findStall = await watchForStalls(this.checkout.home);
    const describe = async (row: Row): Promise<[Row, Row]> => {
      const found = findStall(row.run_id);
      // It may have ended since the index was refreshed.
      const hasEnded = found === 'elsewhere' && this.index.findManifest(row)?.final_result !== 'RUNNING';
      const stall = hasEnded ? undefined : found;
      return [row, { ...(await withStep(this.root, row)), ...(stall && { stall, standing: STATES.STALLED }) }];
    };
    const described = new Map(await Promise.all(running.map(describe)));
    return rows.map((row) => described.get(row) ?? row);
  }

  private async workflowUrl({ workflow_id: workflowId }: Manifest): Promise<string | null> {
    const { home } = this.checkout;
    const server = await liveRecord(home, 'server');
    return (server && workflowId && uiLink(localCluster(home, server), workflowId)) || null;
  }
}

function present<Shown extends Row>(rows: Shown[], plan: Plan): Shown[] {
  return rows.map((row) => ({ ...row, title: findTitle(row, plan), keywords: undefined }));
}

/** A manifest of the first release has no title of its own. */
function findTitle({ task_id: taskId, title }: RunKey & { title?: string }, { tasks }: Plan): string | undefined {
  return title ?? tasks.find(({ key }) => key.toLowerCase() === taskId.toLowerCase())?.title;
}
