import { totalLines } from '../../platform/git/edit.js';
import { isGroup, listMembers, type RunTask } from '../plan/index.js';
import { newRecord, type RunRequest } from '../runs/index.js';
import { type ChangeScan, listJudgedTasks, type Share, shareOut, shareOutRepair } from '../scan/index.js';
import { type Finding, isBlocking, isPass, type Outcome } from '../verdict/index.js';
import { explainBlock, explainDeferral, explainPass, verdictFields } from './build-manifest.js';
import { reportLadder } from './ladder-report.js';
import type { Manifest } from './manifest.js';

/** Each task's share of a run that judged several. The ladder's cost stays with the whole, so that it counts once. */
export function memberManifests(whole: Manifest, request: RunRequest, scan?: ChangeScan): Manifest[] {
  const judged = listJudgedTasks(request, scan);
  const judgedIds = new Set(judged.map(({ id }) => id));
  const divide = <Item extends { file: string }>(items: Item[]): Share<Item> => {
    const share = shareOut(items, request);
    return (taskId) => (judgedIds.has(taskId) ? share(taskId) : []);
  };
  const repairers = isGroup(request) ? judged : [];
  const shares = {
    files: divide(whole.task_change.files.map((file) => ({ file }))),
    breaks: divide(whole.task_change.breaking_changes),
    findings: divide(whole.findings),
    functions: divide(whole.proof?.functions ?? []),
    claims: divide((whole.proof?.claims ?? []).map((claim) => ({ ...claim, file: '' }))),
    ignored: divide(whole.ignored_findings),
    skipped: divide(whole.placeholder_scan.skipped),
    unchecked: divide(whole.interfaces_not_checked),
    repaired: shareOutRepair(whole.files_changed, repairers),
    reshaped: shareOutRepair(whole.interface_changes, repairers),
  };
  const counts = new Map(scan?.lines);
  const lines = (id: string) => shares.files(id).reduce((sum, { file }) => sum + (counts.get(file) ?? 0), 0);
  return listMembers(request).map((task) => {
    const { id } = task;
    const [findings, repaired] = [shares.findings(id), shares.repaired(id)];
    const share: Manifest = {
      ...whole,
      task_id: id,
      title: task.title,
      verified_with: whole.task_id,
      tasks: [id],
      task_change: {
        ...whole.task_change,
        files: shares.files(id).map(({ file }) => file),
        lines: lines(id),
        breaking_changes: shares.breaks(id),
      },
      placeholder_scan: {
        ...whole.placeholder_scan,
        violations: findings.filter(isScanBlock).length,
        skipped: shares.skipped(id),
      },
      proof: whole.proof && {
        ...whole.proof,
        functions: shares.functions(id),
        claims: shares.claims(id).map(({ file: _file, ...claim }) => claim),
      },
      findings,
      ignored_findings: shares.ignored(id),
      tokens: { input: 0, output: 0 },
      cost_usd: 0,
      files_changed: repaired,
      total_lines_changed: totalLines(repaired),
      interface_changes: shares.reshaped(id),
      interfaces_not_checked: shares.unchecked(id),
      ...(repaired.length === 0 && withoutRepair(whole, request, shares.breaks(id).length > 0)),
    };
    const { finalResult, reason } = decideOutcome(share, task, request, judgedIds.has(id));
    return { ...share, ...verdictFields(finalResult), reason: reason ?? whole.reason };
  });
}

/** A group whose gates pass has still failed if one of its tasks is blocked. */
export function withBlockedMembers(whole: Manifest): Manifest {
  const wouldPass = isPass(whole.final_result) && whole.findings.some(isBlocking);
  return wouldPass ? { ...whole, ...verdictFields('PLACEHOLDERS'), reason: explainBlock(whole.findings) } : whole;
}

function withoutRepair({ cascade }: Manifest, request: RunRequest, hasBreaks: boolean): Partial<Manifest> {
  return {
    ...reportLadder(request, newRecord('')),
    tests_fixed: [],
    fix_reason: '',
    change_radius: null,
    scope_verdict: 'NONE',
    cascade_required: false,
    cascade_preview: null,
    plan_update_required: false,
    cascade: {
      ...cascade,
      triggered: false,
      re_orchestrated: false,
      ...(!hasBreaks && { affected_tasks: [], annotated_tasks: [] }),
    },
  };
}

function decideOutcome(share: Manifest, task: RunTask, request: RunRequest, isJudged: boolean): Outcome {
  if (task.deferredTo) return { finalResult: 'DEFERRED', reason: explainDeferral(task.deferredTo) };
  if (!isJudged) return { finalResult: 'SKIPPED', reason: 'Not checked: the task is not ticked and shows no work.' };
  const scanned = share.findings.filter(isScanBlock);
  if (scanned.length > 0) return { finalResult: 'PLACEHOLDERS', reason: explainBlock(scanned) };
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

/** A gate's finding fails that gate, which every task shares. */
function isScanBlock(finding: Finding): boolean {
  return isBlocking(finding) && finding.category !== 'review' && finding.category !== 'proof';
}
