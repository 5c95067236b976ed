import {
  type Manifest,
  readMembers,
  readReports,
  refuseUnreadableLatest,
  renderVerdict,
  runToSarif,
} from '../../features/report/index.js';
import { UserError } from '../../platform/errors.js';
import { type OutputOptions, printResult } from '../output.js';
import { meansReview, openCheckout, requireManifests } from '../runs/find-run.js';
import { version } from '../version.js';

interface Options extends OutputOptions {
  id?: string;
  format: 'markdown' | 'sarif';
}

/** Reads manifests only, so it needs no server. It exits 0 once it has printed, whatever the verdict. */
export async function run({ id, format, json }: Options): Promise<number> {
  const checkout = await openCheckout();
  const { repository } = checkout;
  if (id !== undefined && (await meansReview(checkout, id)))
    throw new UserError('A review of commits has no verdict to report. `sentinel review --sarif` prints its findings.');
  const manifest = id === undefined ? await findLatest(repository.root) : (await requireManifests(repository, id))[0];
  const members = await readMembers(repository.root, manifest);
  if (format === 'sarif') {
    printResult({ json: true }, runToSarif(manifest, members, version), []);
  } else {
    const markdown = renderVerdict(manifest, members);
    printResult({ json }, { run_id: manifest.run_id, markdown }, [markdown.trimEnd()]);
  }
  return 0;
}

/** One task of a wave or a dispatch does not speak for the whole, even when it was the last to end. */
async function findLatest(root: string): Promise<Manifest> {
  const reports = await readReports(root);
  refuseUnreadableLatest(reports);
  const parts = new Set(reports.manifests.flatMap(({ children }) => Object.values(children ?? {})));
  const latest = reports.manifests.find((run) => !run.verified_with && (run.children || !parts.has(run.run_id)));
  if (!latest) throw new UserError('Nothing has run here yet. `sentinel gate` or `sentinel start` gives a verdict.');
  return latest;
}
