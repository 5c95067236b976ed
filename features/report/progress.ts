import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { ifExists } from '../../platform/files/files.js';
import { PROGRESS_FILE, type ProgressEvent } from '../journal/index.js';
import { runFolder } from '../runs/index.js';
import type { Manifest } from './manifest.js';

/** Hands out each line of a run's progress once. */
export class ProgressReader {
  private readonly file: string;
  private seen = 0;

  constructor(root: string, taskId: string, runId: string) {
    this.file = path.join(root, runFolder(taskId, runId), PROGRESS_FILE);
  }

  async read(): Promise<ProgressEvent[]> {
    // What follows the last newline is still being written.
    const lines = ((await ifExists(readFile(this.file, 'utf8'))) ?? '').split('\n').slice(0, -1);
    // The file begins again if a command has cleaned the folder away.
    const fresh = lines.slice(lines.length < this.seen ? 0 : this.seen);
    this.seen = lines.length;
    return fresh.flatMap(parseEvent);
  }
}

/** Adds what a running run is doing. */
export async function withStep<Run extends Pick<Manifest, 'task_id' | 'run_id'> & { final_result: string }>(
  root: string,
  run: Run,
): Promise<Run & { step?: string }> {
  if (run.final_result !== 'RUNNING') return run;
  const events = await new ProgressReader(root, run.task_id, run.run_id).read();
  return { ...run, step: events.findLast(({ kind }) => kind !== 'warning')?.text };
}

function parseEvent(line: string): ProgressEvent[] {
  try {
    return [JSON.parse(line) as ProgressEvent];
  } catch {
    // A crash cut the line short. The manifest does not depend on it.
    return [];
  }
}
