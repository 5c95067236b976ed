import { readManifest } from '../../adapters/store/reports.js';
import type { Manifest } from '../../core/report/manifest.js';
import { gravestExitCode } from '../../core/run/outcome.js';
import { colorsFor, type OutputOptions, printResult } from '../output.js';
import { resultLine, verdictLines } from '../views/verdict.js';

/** Prints a run's result and returns its exit code. A run of several tasks also gives each task's own. */
export async function reportRun(root: string, manifest: Manifest, options: OutputOptions): Promise<number> {
  const memberIds = manifest.tasks.filter((id) => id !== manifest.task_id);
  const found = await Promise.all(memberIds.map((id) => readManifest(root, id, manifest.run_id)));
  const runs = found.filter((member) => member !== undefined);
  const colors = colorsFor(process.stdout);
  const lines = [...runs.map((member) => resultLine(member, colors)), ...verdictLines(manifest, colors)];
  printResult(options, memberIds.length > 0 ? { ...manifest, runs } : manifest, lines);
  return gravestExitCode([manifest, ...runs].flatMap(({ exit_code: code }) => code ?? []));
}
