import { markdownCode as code, markdownText as text } from '../plain-text.js';
import { runFolder } from './folders.js';
import type { Manifest } from './manifest.js';

/** What a person reads before deciding on a cascade. */
export function renderCascadeReport(manifest: Manifest): string {
  const { task_id: taskId, cascade, change_radius: radius } = manifest;
  const signatures = manifest.interface_changes.flatMap(({ file, before, after }) => [
    `- ${code(file)}: ${before === null ? 'new' : code(before)} → ${after === null ? 'removed' : code(after)}`,
  ]);
  return [
    `Cascade required for ${text(taskId)} fix.`,
    `Affected tasks: ${text(cascade.affected_tasks.join(', ') || 'none')}`,
    '',
    'Over budget:',
    ...(radius?.exceeded ?? []).map((axis) => `- ${text(axis)}`),
    ...(signatures.length > 0 ? ['', 'Interfaces:', ...signatures] : []),
    '',
    `The repair: ${code(`${runFolder(taskId, manifest.run_id)}/diff.patch`)}`,
    '',
  ].join('\n');
}
