import { ProgressReader } from '../../adapters/store/progress.js';
import { readReports } from '../../adapters/store/reports.js';
import type { Manifest } from '../../core/report/manifest.js';
import { isOpen } from '../../core/run/outcome.js';
import { type OutputOptions, printResult, warn } from '../output.js';
import { openCheckout, recordedRuns } from '../runs/find-run.js';
import { statusLines, type StatusRow } from '../views/status.js';

/** Reads manifests only, so it needs no server. */
export async function run(options: OutputOptions & { id?: string }): Promise<number> {
  const { repository } = await openCheckout();
  const { manifests, damaged } = await readReports(repository.root, options.id);
  for (const file of damaged) warn(`${file} is damaged and is left out.`);
  const shown = options.id === undefined ? currentRuns(manifests) : await recordedRuns(repository, options.id);
  const runs = await Promise.all(shown.map((manifest) => withStep(repository.root, manifest)));
  printResult(options, { runs }, statusLines(runs, options.id !== undefined));
  return 0;
}

/** Each task's latest run and any that is still open, in the order of the tasks' ids. */
function currentRuns(newestFirst: Manifest[]): Manifest[] {
  const seen = new Set<string>();
  const current = newestFirst.filter(({ task_id: taskId, final_result: finalResult }) => {
    const isLatest = !seen.has(taskId);
    seen.add(taskId);
    return isLatest || isOpen(finalResult);
  });
  return current.toSorted((one, other) => one.task_id.localeCompare(other.task_id, 'en', { numeric: true }));
}

async function withStep(root: string, manifest: Manifest): Promise<StatusRow> {
  if (manifest.final_result !== 'RUNNING') return manifest;
  const events = await new ProgressReader(root, manifest.task_id, manifest.run_id).read();
  return { ...manifest, step: events.at(-1)?.text };
}
