import { describeProof } from '../../features/proof/index.js';
import {
  describeHeldTasks,
  describeStanding,
  describeUndo,
  explainStall,
  holdsRepair,
  type Manifest,
  type Stall,
  STATES,
  writeCommand,
} from '../../features/report/index.js';
import { describeSpend } from '../../features/runs/index.js';
import { oneLine, plural } from '../../platform/text/plain-text.js';
import { listSome } from '../../platform/text/wording.js';

/** `step` is what a running run is doing, and `stall` why it is doing nothing. */
export type StatusRow = Manifest & { step?: string; stall?: Stall };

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
  const undoable = withDetails ? runs.find(holdsRepair) : undefined;
  return [
    ...heading,
    ...runs.flatMap((run, position) => [
      lines[position] ?? '',
      ...(withDetails ? [renderDetail(run)] : []),
      ...renderEvidence(run, withDetails),
      ...[...describeHeldTasks(run), ...(run === undoable ? describeUndo(run) : [])].map(
        (line) => `  ${oneLine(line)}`,
      ),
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
  const { mark, label } = run.stall ? STATES.STALLED : describeStanding(run);
  if (run.stall) return [`${mark} ${label}. ${explainStall(run.stall, writeCommand('wait', run.task_id))}`];
  if (finalResult === 'RUNNING') return [`${mark} ${label}... ${oneLine(run.step ?? '', 80)}`];
  if (run.children) return [`📋 ${oneLine(run.reason, 100)}`];
  if (finalResult === 'ERROR' || run.result === 'SKIP') return [`${mark} ${oneLine(run.reason, 100)}`];
  const { files, lines } = run.task_change;
  const describeSize = (count: number, total?: number) =>
    `Δ${plural(count, 'file')}${total === undefined ? '' : ` / Δ${plural(total, 'line')}`}`;
  const repair =
    run.files_changed.length > 0 ? `${describeSize(run.files_changed.length, run.total_lines_changed)} repaired, ` : '';
  const size = `${repair}${describeSize(files.length, lines)} in the task`;
  const affected = oneLine(listSome(cascade.affected_tasks, 8)) || 'no pending task';
  const isCascading = cascade.triggered || (finalResult === 'WAITING' && run.cascade_required);
  return [
    `${mark} ${label}`,
    plural(run.placeholder_scan.violations, 'placeholder'),
    isCascading ? `CASCADE → ${affected}` : size,
  ];
}
