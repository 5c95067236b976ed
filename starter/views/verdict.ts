import { isRed, listExcused, quoteRedGate } from '../../features/gates/index.js';
import { explainBesideFindings, type Manifest } from '../../features/report/index.js';
import { describeSpend, taskFolder } from '../../features/runs/index.js';
import { oneLine, plural } from '../../platform/text/plain-text.js';
import { dollars, listSome } from '../../platform/text/wording.js';
import type { Colors } from '../output.js';
import { pauseReport, howToAnswer } from './decision.js';
import { findingLines } from './findings.js';

const MOST_FINDINGS = 40;
const MOST_OUTPUT_LINES = 25;

/** What a person, or the agent that was checked, reads when a run is over. */
export function verdictLines(manifest: Manifest, colors: Colors): string[] {
  const findings = findingLines(manifest.findings, colors);
  const red = manifest.gates.find(isRed);
  const output = red ? quoteRedGate(red, MOST_OUTPUT_LINES) : [];
  return [
    ...findings.slice(0, MOST_FINDINGS),
    ...(findings.length > MOST_FINDINGS ? [`and ${findings.length - MOST_FINDINGS} more in the manifest`] : []),
    ...(red && output.length > 0
      ? [`$ ${oneLine(red.command ?? '')}`, ...output.map((line) => colors.dim(`  ${line}`))]
      : []),
    ...(manifest.final_result === 'WAITING' && !manifest.children
      ? [...pauseReport(manifest), howToAnswer(manifest)]
      : []),
    resultLine({ ...manifest, reason: explainBesideFindings(manifest) }, colors),
    ...details(manifest).map((line) => `  ${oneLine(line)}`),
  ];
}

export function resultLine(
  { task_id: taskId, result, final_result: finalResult, reason }: Manifest,
  colors: Colors,
): string {
  const paint = result === 'PASS' ? colors.green : result === 'FAIL' || result === 'ERROR' ? colors.red : colors.yellow;
  return `${colors.bold(oneLine(taskId))} ${paint(finalResult)}: ${oneLine(reason)}`;
}

function details(manifest: Manifest): string[] {
  const { files_changed: files, attempts, tokens, workflow_id: workflowId } = manifest;
  const known = manifest.gates.flatMap(listExcused);
  const repair = listSome(files.map(({ file, additions, deletions }) => `${file} (+${additions} / -${deletions})`));
  const spend = tokens.input > 0 ? `, ${tokens.input + tokens.output} tokens, ${dollars(manifest.cost_usd)}` : '';
  return [
    attempts.length > 0 && `Repair: ${repair || 'none kept'}; ${plural(attempts.length, 'attempt')}${spend}`,
    manifest.agent?.spend && `Agent: ${describeSpend(manifest.agent.spend)}`,
    manifest.children && manifest.onto && `Branch: ${manifest.onto}`,
    manifest.agent?.branch && `Branch: ${manifest.agent.branch}`,
    manifest.undone_at && 'The repair has since been undone.',
    known.length > 0 && `Known failures: ${listSome(known)}`,
    workflowId && manifest.final_result !== 'RUNNING' && `Summary: ${taskFolder(manifest.task_id)}/summary.md`,
  ].filter((line) => typeof line === 'string');
}
