import { isRed } from '../../features/gates/index.js';
import { describeProof } from '../../features/proof/index.js';
import type { Manifest } from '../../features/report/index.js';
import { describeSpend } from '../../features/runs/index.js';
import { levelNamed } from '../../platform/config/tier-levels.js';
import { oneLine, plural } from '../../platform/text/plain-text.js';
import { listSome } from '../../platform/text/wording.js';
import { heldTaskLines } from './agent.js';

/** `step` is what a running run is doing. */
export type StatusRow = Manifest & { step?: string };

export function statusLines(runs: StatusRow[], withDetails: boolean): string[] {
  const heading = ['INTEGRATION SENTINEL LOG', '─'.repeat(41)];
  if (runs.length === 0) return [...heading, 'No runs yet. `sentinel start` makes one.'];
  const rows = runs.map((run) => [oneLine(run.task_id), ...renderCells(run)]);
  const measureColumn = (column: number) =>
    Math.max(...rows.map((row) => (row.length > column + 1 ? (row[column]?.length ?? 0) : 0)));
  const widths = [0, 1, 2].map(measureColumn);
  const lines = rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  );
  const renderDetail = ({ timestamp, reason }: Manifest) =>
    `  ${timestamp.slice(0, 19).replace('T', ' ')} UTC  ${oneLine(reason)}`;
  return [
    ...heading,
    ...runs.flatMap((run, position) => [
      lines[position] ?? '',
      ...(withDetails ? [renderDetail(run)] : []),
      ...renderEvidence(run, withDetails),
      ...heldTaskLines(run).map((line) => `  ${line}`),
    ]),
  ];
}

/** The detail of a pass has the proof's line already. */
function renderEvidence({ proof, warnings, result, agent }: Manifest, withDetails: boolean): string[] {
  const line = proof && !(withDetails && result === 'PASS') ? [`Proof: ${describeProof(proof)}`] : [];
  if (agent?.spend) line.push(`Agent: ${describeSpend(agent.spend)}`);
  return [...line, ...warnings.map((warning) => `Warning: ${warning}`)].map((each) => `  ${oneLine(each, 200)}`);
}

function renderCells(run: StatusRow): string[] {
  const { final_result: finalResult, cascade } = run;
  if (finalResult === 'RUNNING') return [`🔄 In progress... ${oneLine(run.step ?? '', 80)}`];
  if (run.children) return [`📋 ${oneLine(run.reason, 100)}`];
  if (finalResult === 'ERROR') return [`❓ ${oneLine(run.reason, 100)}`];
  if (run.result === 'SKIP') return [`⏩ ${oneLine(run.reason, 100)}`];
  const { files, lines } = run.task_change;
  const describeSize = (count: number, total?: number) =>
    `Δ${plural(count, 'file')}${total === undefined ? '' : ` / Δ${plural(total, 'line')}`}`;
  const repair =
    run.files_changed.length > 0 ? `${describeSize(run.files_changed.length, run.total_lines_changed)} repaired, ` : '';
  const size = `${repair}${describeSize(files.length, lines)} in the task`;
  const affected = oneLine(listSome(cascade.affected_tasks, 8)) || 'no pending task';
  const isCascading = cascade.triggered || (finalResult === 'WAITING' && run.cascade_required);
  return [
    describeStanding(run),
    plural(run.placeholder_scan.violations, 'placeholder'),
    isCascading ? `CASCADE → ${affected}` : size,
  ];
}

function describeStanding({
  final_result: finalResult,
  tier_used: tier,
  iterations,
  gates,
  undone_at: undone,
  agent,
  onto,
}: Manifest): string {
  if (undone) return '⏪ Repair undone, not verified';
  if (finalResult === 'WAITING' && agent?.unavailable)
    return `✋ ${oneLine(listSome(agent.unavailable.map((each) => each.agent)))} cannot work`;
  if (finalResult === 'WAITING') return '✋ Waiting for a decision';
  if (finalResult === 'OVERRIDDEN') return '❗ Promoted by override';
  if (finalResult === 'HALTED') return '🛑 Halted';
  if (finalResult === 'PLACEHOLDERS') return '🚧 Blocked by the scan';
  if (finalResult === 'SENTINEL_FAILURE') return `❌ Failed the ${gates.find(isRed)?.name} gate`;
  if (agent) return `✅ Promoted${onto ? ` to ${oneLine(onto)}` : ''} (${plural(agent.runs.length, 'agent run')})`;
  return ladderStanding(tier, iterations);
}

function ladderStanding(used: number, iterations: Manifest['iterations']): string {
  const tiers = Object.entries(iterations).map(([name, count]) => ({ level: levelNamed(name) ?? 0, count }));
  const own = tiers.find(({ level }) => level === used)?.count ?? 0;
  if (own === 0) return '✅ Passed with no repair';
  const below = tiers.filter(({ level, count }) => level < used && count > 0);
  if (below.length === 0 && used < 2) return `✅ Tier ${used} passed (${plural(own, 'iteration')})`;
  const tried = below.map(({ level, count }) => `Tier ${level} ×${count}`).join(', ') || 'Tier 1 ×0';
  return `⚠️  Tier ${used} required (${tried})`;
}
