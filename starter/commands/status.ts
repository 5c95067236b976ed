import { currentRuns, readReports, withStep } from '../../features/report/index.js';
import { type OutputOptions, printResult, warn } from '../output.js';
import { findHolder, openCheckout, recordedRuns } from '../runs/find-run.js';
import { statusLines, type StatusRow } from '../views/status.js';

/** Reads manifests only, so it needs no server. */
export async function run(options: OutputOptions & { id?: string }): Promise<number> {
  const { repository, home } = await openCheckout();
  const { manifests, unreadable } = await readReports(repository.root, options.id);
  for (const { problem } of unreadable) warn(problem);
  const shown = options.id === undefined ? currentRuns(manifests) : await recordedRuns(repository, options.id);
  const runs = await withStalls(home, await Promise.all(shown.map((manifest) => withStep(repository.root, manifest))));
  // A task that its dispatch has not started has no run, and the dispatch says why.
  const holder =
    options.id && runs.length === 0 && findHolder((await readReports(repository.root)).manifests, options.id);
  printResult(options, { runs }, statusLines(holder ? [holder] : runs, options.id !== undefined));
  return 0;
}

async function withStalls(home: string, runs: StatusRow[]): Promise<StatusRow[]> {
  if (!runs.some((each) => each.final_result === 'RUNNING')) return runs;
  const findStall = await (await import('../runs/stall.js')).watchForStalls(home);
  // Another home's worker may well be at work.
  return runs.map((each) => {
    const stall = each.final_result === 'RUNNING' ? findStall(each.run_id) : undefined;
    return stall && stall !== 'elsewhere' ? { ...each, stall } : each;
  });
}
