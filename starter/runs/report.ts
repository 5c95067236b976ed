import { readManifest } from '../../adapters/store/reports.js';
import type { Manifest } from '../../core/report/manifest.js';
import { gravestExitCode } from '../../core/run/outcome.js';
import { colorsFor, type OutputOptions, printResult } from '../output.js';
import { resultLine, verdictLines } from '../views/verdict.js';

interface RunReport {
  value: Manifest & { runs?: Manifest[] };
  lines: string[];
}

/** Prints a run's result and returns its exit code. */
export async function reportRun(root: string, manifest: Manifest, options: OutputOptions): Promise<number> {
  const { value, lines } = await describeRun(root, manifest, process.stdout);
  printResult(options, value, lines);
  return gravestExitCode([manifest, ...(value.runs ?? [])].flatMap(({ exit_code: code }) => code ?? []));
}

/** A run of several tasks also gives each task's own result. */
export async function describeRun(root: string, manifest: Manifest, stream: NodeJS.WriteStream): Promise<RunReport> {
  const memberIds = manifest.tasks.filter((id) => id !== manifest.task_id);
  const found = await Promise.all(memberIds.map((id) => readManifest(root, id, manifest.run_id)));
  const runs = found.filter((member) => member !== undefined);
  const colors = colorsFor(stream);
  const lines = [...runs.map((member) => resultLine(member, colors)), ...verdictLines(manifest, colors)];
  return { value: memberIds.length > 0 ? { ...manifest, runs } : manifest, lines };
}
