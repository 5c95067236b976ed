import { isBlocking } from '../blocking.js';
import { totalLines } from '../edit.js';
import { newRecord, type ChangeScan } from '../run/record.js';
import { isPass, type Outcome } from '../run/outcome.js';
import { isGroup, type RunRequest, type RunTask } from '../run/request.js';
import { answersFor, chargedWithRepairOf, judgedTasks } from '../run/shares.js';
import { explainBlock, explainDeferral, explainPass, verdictFields } from './build-manifest.js';
import { reportLadder } from './ladder-report.js';
import type { Manifest } from './manifest.js';

/** One task's share of a run that judged several. The ladder's cost stays with the whole, so that it counts once. */
export function memberManifest(whole: Manifest, task: RunTask, request: RunRequest, scan?: ChangeScan): Manifest {
  const judged = judgedTasks(request, scan);
  const isJudged = judged.some(({ id }) => id === task.id);
  const isOurs = (place: { file: string; task?: string }) => isJudged && answersFor(task.id, place, request);
  const isOurRepair = ({ file }: { file: string }) => isGroup(request) && chargedWithRepairOf(file, judged) === task.id;
  const findings = whole.findings.filter(isOurs);
  const repaired = whole.files_changed.filter(isOurRepair);
  const share: Manifest = {
    ...whole,
    task_id: task.id,
    verified_with: whole.task_id,
    tasks: [task.id],
    task_change: {
      ...whole.task_change,
      files: whole.task_change.files.filter((file) => isOurs({ file })),
      breaking_changes: whole.task_change.breaking_changes.filter(isOurs),
    },
    placeholder_scan: { ...whole.placeholder_scan, violations: findings.filter(isBlocking).length },
    findings,
    ignored_findings: whole.ignored_findings.filter(isOurs),
    tokens: { input: 0, output: 0 },
    cost_usd: 0,
    files_changed: repaired,
    total_lines_changed: totalLines(repaired),
    interface_changes: whole.interface_changes.filter(isOurRepair),
    ...(repaired.length === 0 && withoutRepair(whole, request)),
  };
  const { finalResult, reason } = outcomeOf(share, task, request, isJudged);
  return { ...share, ...verdictFields(finalResult), reason: reason ?? whole.reason };
}

/** A group whose gates pass has still failed if one of its tasks is blocked. */
export function withBlockedMembers(whole: Manifest): Manifest {
  const wouldPass = isPass(whole.final_result) && whole.findings.some(isBlocking);
  return wouldPass ? { ...whole, ...verdictFields('PLACEHOLDERS'), reason: explainBlock(whole.findings) } : whole;
}

function withoutRepair({ cascade }: Manifest, request: RunRequest): Partial<Manifest> {
  return {
    ...reportLadder(request, newRecord('')),
    tests_fixed: [],
    fix_reason: '',
    change_radius: null,
    scope_verdict: 'NONE',
    cascade_required: false,
    cascade_preview: null,
    plan_update_required: false,
    cascade: { ...cascade, triggered: false, affected_tasks: [], annotated_tasks: [], re_orchestrated: false },
  };
}

function outcomeOf(share: Manifest, task: RunTask, request: RunRequest, isJudged: boolean): Outcome {
  if (task.deferredTo) return { finalResult: 'DEFERRED', reason: explainDeferral(task.deferredTo) };
  if (!isJudged) return { finalResult: 'SKIPPED', reason: 'Not checked: the task is not ticked and shows no work.' };
  // A finding of the review fails its gate, which every task shares.
  const scanned = share.findings.filter(({ category }) => category !== 'review');
  if (scanned.some(isBlocking)) return { finalResult: 'PLACEHOLDERS', reason: explainBlock(scanned) };
  // With a task left to judge, the run went on past the findings, and only `withBlockedMembers` failed it.
  const isAboutOthers = share.final_result === 'PLACEHOLDERS';
  const isAboutRepair =
    share.final_result === 'PASSED_WITH_CASCADE' || (share.final_result === 'WAITING' && isGroup(request));
  if (isAboutOthers || (isAboutRepair && share.files_changed.length === 0)) {
    return {
      finalResult: share.cascade.triggered ? 'PASSED_WITH_CASCADE' : 'PASSED',
      reason: explainPass(share.gates),
    };
  }
  return { finalResult: share.final_result };
}
