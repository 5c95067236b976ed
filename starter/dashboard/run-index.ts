// A row for every run under .claude/sentinel/, kept up to date by reading only the files that changed.
// The calls are synchronous, since over thousands of small files promises cost several times as much as the reads.
import { existsSync, readdirSync, readFileSync, type Stats, statSync } from 'node:fs';
import path from 'node:path';
import { REPORTS_FOLDER } from '../../features/checkout/index.js';
import {
  buildReviewRow,
  buildRow,
  buildUnreportedRow,
  isRun,
  type Manifest,
  readManifestIn,
  readRunStart,
  type Row,
  type RunKey,
  type RunRow,
  STATES,
  withVerdictsOfWholes,
} from '../../features/report/index.js';
import { REPORT_FILE, REVIEW_ID, type ReviewReport } from '../../features/review/index.js';
import { privateFolder, runFolder } from '../../features/runs/index.js';
import { hasCode, readErrorMessage, UserError } from '../../platform/errors.js';
import { parseReviewReport } from '../review/read-report.js';

interface Entry {
  stamp: string;
  row?: Row;
}

/** The several requests of one view share a look at the disk. */
const FRESH_MS = 500;

export class RunIndex {
  /** Newest first. */
  rows: Row[] = [];
  /** Those of `rows` that have a manifest. */
  runs: RunRow[] = [];
  private entries = new Map<string, Entry>();
  private lookedAt = -Infinity;

  constructor(
    private readonly root: string,
    private readonly home: string,
  ) {}

  refreshIfStale(): void {
    if (performance.now() - this.lookedAt > FRESH_MS) this.refresh();
  }

  refresh(): void {
    const entries = new Map<string, Entry>();
    let hasChanged = false;
    const note = (file: string, stamp: string, read: () => Row | undefined) => {
      const known = this.entries.get(file);
      hasChanged ||= known?.stamp !== stamp;
      entries.set(file, known?.stamp === stamp ? known : { stamp, row: read() });
    };
    const visit = (file: string, key: RunKey, read: () => Row | undefined) => {
      const stats = this.stat(file);
      if (stats) note(file, `${stats.ino} ${stats.size} ${stats.ctimeMs}`, () => readOrBlame(file, key, stats, read));
      return stats !== undefined;
    };
    for (const task of this.list(REPORTS_FOLDER)) {
      for (const run of this.list(`${REPORTS_FOLDER}/${task}/runs`)) {
        const folder = `${REPORTS_FOLDER}/${task}/runs/${run}`;
        const key = { task_id: decodeFolderName(task), run_id: run };
        if (visit(`${folder}/manifest.json`, key, () => this.readRow(folder)) || task !== REVIEW_ID) continue;
        // Asked first, since a review writes its report and then closes.
        const isOpen = /^[\w-]+$/.test(run) && existsSync(privateFolder(this.home, run));
        if (visit(`${folder}/${REPORT_FILE}`, key, () => this.readReviewRow(run))) continue;
        const start = readRunStart(run);
        if (start > 0)
          note(folder, String(isOpen), () => buildUnreportedRow(run, new Date(start).toISOString(), isOpen));
      }
    }
    if (hasChanged || entries.size !== this.entries.size) this.adopt(entries);
    this.lookedAt = performance.now();
  }

  /** The row of that run, which has to be of one of these kinds. */
  require<Kind extends Row['kind']>(
    { task_id: taskId, run_id: runId }: RunKey,
    ...kinds: Kind[]
  ): Extract<Row, { kind: Kind }> {
    const row = this.rows.find((each) => each.run_id === runId && each.task_id === taskId);
    if (row?.kind === 'damaged') throw new UserError(`This run of ${taskId} cannot be shown. ${row.reason}`);
    if (!row || !kinds.includes(row.kind as Kind))
      throw new UserError(`There is no such run of ${taskId}. Old runs are removed after \`keep_days\`.`);
    return row as Extract<Row, { kind: Kind }>;
  }

  /** Undefined when the file has gone or broken since the last look. */
  findManifest({ task_id: taskId, run_id: runId }: Row): Manifest | undefined {
    try {
      return readManifestIn(this.root, runFolder(taskId, runId));
    } catch {
      return undefined;
    }
  }

  readReview(runId: string): ReviewReport | undefined {
    const file = `${runFolder(REVIEW_ID, runId)}/${REPORT_FILE}`;
    const bytes = unlessMissing(() => readFileSync(path.join(this.root, file)));
    return bytes && parseReviewReport(file, bytes);
  }

  private adopt(entries: Map<string, Entry>): void {
    const rows = [...entries.values()].flatMap(({ row }) => row ?? []);
    const stored = rows.filter(isRun);
    const runs = withVerdictsOfWholes(stored).map((row, at) =>
      row.final_result === stored[at]?.final_result ? row : { ...row, standing: STATES[row.final_result] },
    );
    this.entries = entries;
    this.rows = [...runs, ...rows.filter((row) => !isRun(row))].sort(
      (one, other) => Number(one.timestamp < other.timestamp) - Number(one.timestamp > other.timestamp),
    );
    this.runs = this.rows.filter(isRun);
  }

  private readRow(folder: string): Row | undefined {
    const manifest = readManifestIn(this.root, folder);
    // Its ids lead to its files, so they must lead here.
    if (manifest && runFolder(manifest.task_id, manifest.run_id).toLowerCase() !== folder.toLowerCase())
      throw new Error(`${folder}/manifest.json is in another run's folder.`);
    return manifest && buildRow(manifest);
  }

  private readReviewRow(runId: string): Row | undefined {
    const report = this.readReview(runId);
    return report && buildReviewRow(runId, report);
  }

  private list(folder: string): string[] {
    return unlessMissing(() => readdirSync(`${this.root}/${folder}`)) ?? [];
  }

  private stat(file: string): Stats | undefined {
    return unlessMissing(() => statSync(`${this.root}/${file}`, { throwIfNoEntry: false }));
  }
}

function readOrBlame(file: string, key: RunKey, { mtime }: Stats, read: () => Row | undefined): Row | undefined {
  try {
    return read();
  } catch (error) {
    const about = { file, timestamp: mtime.toISOString(), reason: readErrorMessage(error) };
    return { kind: 'damaged', ...key, ...about, final_result: 'DAMAGED', standing: STATES.DAMAGED };
  }
}

function unlessMissing<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR')) return undefined;
    throw error;
  }
}

/** An id is escaped in its folder's name. One that does not decode is shown as the folder has it. */
function decodeFolderName(name: string): string {
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}
