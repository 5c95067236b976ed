import { type Manifest, readMembers } from '../../features/report/index.js';
import { addSpend, describeSpend } from '../../features/runs/index.js';
import { gravestExitCode } from '../../features/verdict/index.js';
import { oneLine } from '../../platform/text/plain-text.js';
import { colorsFor, notify, type OutputOptions, printResult } from '../output.js';
import { repeatsOutage } from '../views/agent.js';
import { resultLine, verdictLines } from '../views/verdict.js';

interface RunReport {
  value: Manifest & { runs?: Manifest[] };
  lines: string[];
}

/** Prints a run's result and returns its exit code. */
export async function reportRun(root: string, manifest: Manifest, options: OutputOptions): Promise<number> {
  const { value, lines } = await describeRun(root, manifest, process.stdout);
  // Whoever asked for JSON may show a person only stderr.
  if (options.json && manifest.result === 'ERROR') notify(`sentinel: ${oneLine(manifest.reason)}`);
  printResult(options, value, lines);
  return gravestExitCode([manifest, ...(value.runs ?? [])].flatMap(({ exit_code: code }) => code ?? []));
}

/** A run of several tasks also gives each task's own result. */
export async function describeRun(root: string, manifest: Manifest, stream: NodeJS.WriteStream): Promise<RunReport> {
  const runs = await readMembers(root, manifest);
  const hasMembers = manifest.children !== null || manifest.tasks.some((id) => id !== manifest.task_id);
  const colors = colorsFor(stream);
  // The tasks of a dispatch each had their own gates, and so have their own failures to show.
  const renderMember = (member: Manifest) =>
    member.agent && member.exit_code !== 0 && !repeatsOutage(member, runs)
      ? verdictLines(member, colors)
      : resultLine(member, colors);
  // Tasks that landed together share a run.
  const spend = addSpend([...new Map(runs.map((run) => [run.run_id, run.agent?.spend])).values()]);
  const lines = [
    ...runs.flatMap(renderMember),
    ...verdictLines(manifest, colors),
    ...(spend ? [`  Agents: ${describeSpend(spend)}`] : []),
  ];
  return { value: hasMembers ? { ...manifest, runs } : manifest, lines };
}
