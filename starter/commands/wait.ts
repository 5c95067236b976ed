import { isOpen } from '../../core/run/outcome.js';
import type { OutputOptions } from '../output.js';
import { manifestsOf, noOpenRun, openCheckout, withOpenRuns } from '../runs/find-run.js';
import { reportRun } from '../runs/report.js';

export async function run(options: OutputOptions & { id: string }): Promise<number> {
  const checkout = await openCheckout();
  const { repository, home } = checkout;
  const followed = await withOpenRuns(checkout, options.id, async ([newest], runtime) => {
    const { followRun } = await import('../runs/follow.js');
    return followRun(runtime, newest, { home, wait: true });
  });
  // Asked for one task of a wave, it gives that task's own verdict.
  const recorded = await manifestsOf(repository, options.id);
  const manifest = recorded.find(({ run_id: runId }) => runId === followed?.run_id) ?? recorded[0];
  if (isOpen(manifest.final_result)) throw await noOpenRun(checkout, options.id);
  return reportRun(repository.root, manifest, options);
}
