// summary.md goes into the next agent's context, which may show only its first lines. So the essentials come first.
import { markdownCode as code, markdownText as text, oneLine, plural } from '../../../platform/text/plain-text.js';
import { listSome } from '../../../platform/text/wording.js';
import type { AgentRun } from '../../runs/index.js';
import type { AttemptReport, Manifest } from '../manifest.js';
import { list, renderSections } from './sections.js';

export function renderSummary(manifest: Manifest): string {
  return `${summarySections(manifest).join('\n\n')}\n`;
}

export function summarySections(manifest: Manifest): string[] {
  const sections = renderSections(manifest, { text, code });
  const parts = [
    `## SENTINEL NOTE: ${text(manifest.task_id)} [${headline(manifest)}]`,
    text(manifest.reason),
    opening(manifest),
    sections.blockingFindings,
    list('Files Changed', sections.repairedFiles),
    sections.interfaceChanges,
    sections.breakingChanges,
    manifest.fix_reason && `### Why It Changed\n${text(manifest.fix_reason)}`,
    list('Tests Fixed', manifest.tests_fixed.map(code)),
    sections.failingTests,
    `### Action Required\n${actions(manifest).join('\n') || 'None.'}`,
    sections.gateOutput,
    list('Runs of the Agent', manifest.agent?.runs.map(describeAgentRun) ?? []),
    list('Attempts', manifest.attempts.map(describeAttempt)),
    sections.knownFailures,
    sections.warnings,
    sections.silencedFindings,
    sections.notChecked,
    sections.base,
  ];
  return parts.flatMap((part) => part || []);
}

function headline({
  result,
  final_result: finalResult,
  tier_used: tier,
  iterations,
  attempts,
  undone_at: undone,
}: Manifest): string {
  const total = Object.values(iterations).reduce((sum, count) => sum + count, 0);
  const unaided = attempts.some(({ single_edit: isSingleEdit }) => isSingleEdit) ? 'a single edit' : 'no repair';
  const ladder = total > 0 ? `Tier ${tier}, ${plural(total, 'iteration')}` : unaided;
  return `${undone ? 'UNDONE' : (result ?? finalResult)} — ${ladder}`;
}

function opening(manifest: Manifest): string {
  const { task_id: taskId, files_changed: files, undone_at: undone, agent, children } = manifest;
  if (children) return 'Each task has a summary of its own.';
  if (agent?.promoted)
    return `The work was promoted as ${agent.promoted.slice(0, 8)}${manifest.onto ? ` on ${code(manifest.onto)}` : ''}.`;
  if (agent)
    return `The work has not been promoted.${agent.branch ? ` It is on the branch ${code(agent.branch)}.` : ''}`;
  if (undone)
    return '**This repair was taken back with `sentinel undo`.** The changes below are no longer in the code.';
  const left = manifest.attempts.flatMap(({ left_in: paths = [] }) => paths);
  if (left.length > 0) return `**The edits of a failed attempt may still be in ${left.map(code).join(', ')}.**`;
  if (files.length === 0) return 'Sentinel left no change in the code.';
  return `**Code was modified during sentinel.** Before writing any code that depends on
${text(taskId)}'s output, be aware of the following changes:`;
}

function describeAttempt({ number, tier, outcome, why, challenge }: AttemptReport): string {
  const challenged = challenge && challenge.result !== 'refuted' ? ` (${text(challenge.detail)})` : '';
  return `Attempt ${number}, ${tier}, ${outcome.replace('_', ' ')}: ${text(oneLine(why, 300))}${challenged}`;
}

function describeAgentRun({ number, task, outcome, why, error }: AgentRun): string {
  const said = error ? ` It said: ${code(oneLine(error, 300))}` : '';
  return `Run ${number}, ${text(task)}, ${outcome.replace('_', ' ')}${why && `: ${text(oneLine(why, 300))}`}${said}`;
}

function actions(manifest: Manifest): string[] {
  const again = `run ${code(`sentinel ${manifest.agent ? 'run' : 'start'}${manifest.task_id === 'WORKTREE' ? '' : ` --task ${manifest.task_id}`}`)} again`;
  if (manifest.children) return [];
  if (manifest.undone_at) return [`The task is not verified. Fix it, then ${again}.`];
  const changed = [...manifest.interface_changes, ...manifest.task_change.breaking_changes].filter(
    ({ before, breaking }) => before !== null || breaking,
  );
  const symbols = [...new Set(changed.map(({ symbol }) => code(symbol)))];
  const { affected_tasks: affected } = manifest.cascade;
  const next: Partial<Record<Manifest['final_result'], string>> = {
    PLACEHOLDERS: `Resolve the blocking findings, then ${again}.`,
    SENTINEL_FAILURE: `Do not build on this task yet. Fix the failing gate, then ${again}.`,
    ERROR: `The task is not verified. Remove the cause, then ${again}.`,
    OVERRIDDEN: 'Do not rely on what fails. Its failing tests are now known failures, and no longer block.',
    HALTED: `The task is not verified. When it is ready, ${again}.`,
    WAITING: manifest.agent?.unavailable
      ? `Once the agent can work again, send ${code(`sentinel signal ${manifest.task_id} retry`)}.`
      : `A person has to answer: ${code(`sentinel signal ${manifest.task_id} approve`)}, or \`review\`, \`retry\`, \`halt\`.`,
  };
  return [
    next[manifest.final_result],
    symbols.length > 0 && `If your task uses ${listSome(symbols, 10)}, check it against the signatures above.`,
    symbols.length === 0 && manifest.files_changed.length > 0 && 'Read the changed files again before you edit them.',
    affected.length > 0 && `Affected tasks: ${text(affected.join(', '))}.`,
  ].filter((line) => typeof line === 'string');
}
