// The sections that the summary for agents and the verdict for people have in common.
import { markdownBlock, stripControls } from '../../../platform/text/plain-text.js';
import { formatPlace, listSome } from '../../../platform/text/wording.js';
import { describeBase } from '../../checkout/index.js';
import { isRed, listExcused, quoteRedGate } from '../../gates/index.js';
import type { InterfaceChange } from '../../radius/index.js';
import { type Finding, isBlocking } from '../../verdict/index.js';
import type { Manifest } from '../manifest.js';

/** How users' text is kept as text, which depends on where the page is shown. */
export interface Quoting {
  text: (text: string) => string;
  code: (text: string) => string;
}

const MOST_ITEMS = 25;
const MOST_OUTPUT_LINES = 30;
const LONGEST_OUTPUT_LINE = 500;

/** Each is undefined when it has nothing to say. */
export function renderSections(manifest: Manifest, quoting: Quoting) {
  const { text, code } = quoting;
  const { findings, task_change: change } = manifest;
  const describeFinding = (each: Finding) => `${code(formatPlace(each))}: ${text(each.message)} (${each.rule})`;
  const describeChange = (each: InterfaceChange) => describeInterfaceChange(each, manifest, quoting);
  return {
    blockingFindings: list('Blocking Findings', findings.filter(isBlocking).map(describeFinding)),
    repairedFiles: manifest.files_changed.map((stat) => `${code(stat.file)} (+${stat.additions} / -${stat.deletions})`),
    interfaceChanges: list('Interface Changes', manifest.interface_changes.map(describeChange)),
    breakingChanges: list('Breaking Changes Made by the Task', change.breaking_changes.map(describeChange)),
    failingTests: list('Tests Still Failing', manifest.tests_still_failing.map(code)),
    gateOutput: quoteGateOutput(manifest, quoting),
    knownFailures: list('Known Failures', manifest.gates.flatMap(listExcused).map(code)),
    warnings: list('Warnings', [
      ...manifest.warnings.map(text),
      ...findings.filter((each) => !each.blocking).map(describeFinding),
    ]),
    silencedFindings: list(
      'Silenced Findings',
      manifest.ignored_findings.map((each) => `${describeFinding(each)} Reason: ${text(each.reason)}`),
    ),
    notChecked: list('Not Checked', listNotChecked(manifest, quoting)),
    base: manifest.base && `Measured from ${text(describeBase(manifest.base))}.`,
  };
}

export function list(title: string, items: string[]): string | undefined {
  if (items.length === 0) return undefined;
  const more = items.length > MOST_ITEMS ? [`and ${items.length - MOST_ITEMS} more in manifest.json`] : [];
  return `### ${title}\n${[...items.slice(0, MOST_ITEMS), ...more].map((item) => `- ${item}`).join('\n')}`;
}

function describeInterfaceChange(change: InterfaceChange, { callers }: Manifest, { code }: Quoting): string {
  const { file, symbol, before, after, breaking } = change;
  const verb = before === null ? 'was added' : after === null ? 'was removed' : 'changed';
  const users = callers.filter((caller) => caller.symbol === symbol && caller.defined_in === file);
  return [
    `${code(symbol)} in ${code(file)} ${verb} (${breaking ? 'breaking' : 'compatible'})`,
    before !== null && `  - Before: ${code(before)}`,
    after !== null && `  - After:  ${code(after)}`,
    users.length > 0 && `  - Callers: ${listSome(users.map(formatPlace).map(code), 10)}`,
  ]
    .filter(Boolean)
    .join('\n');
}

function quoteGateOutput({ gates }: Manifest, { code }: Quoting): string | undefined {
  const gate = gates.find(isRed);
  const lines = gate ? quoteRedGate(gate, MOST_OUTPUT_LINES) : [];
  if (!gate || lines.length === 0) return undefined;
  const clip = (line: string) => (line.length > LONGEST_OUTPUT_LINE ? `${line.slice(0, LONGEST_OUTPUT_LINE)}…` : line);
  const title = `${gate.failures ? 'Failures' : 'End of the Output'} of ${code(gate.command ?? gate.name)}`;
  return `### ${title}\n${markdownBlock(lines.map(stripControls).map(clip).join('\n'))}`;
}

function listNotChecked(manifest: Manifest, { text, code }: Quoting): string[] {
  const { task_change: change, placeholder_scan: scan, interfaces_not_checked: interfaces } = manifest;
  return [
    ...change.left_to_other_tasks.map(({ file, task }) => `${code(file)}: left to the run of ${text(task)}`),
    ...scan.skipped.map(({ file, reason }) => `${code(file)}: not scanned (${text(reason)})`),
    ...interfaces.map(({ file, reason }) => `${code(file)}: interfaces not checked (${text(reason)})`),
  ];
}
