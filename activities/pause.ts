import { watchIgnoredFiles } from '../features/checkout/index.js';
import {
  claimAnnouncement,
  type HeldTasks,
  keepIgnoredWork,
  liftOutages,
  saveWork,
} from '../features/dispatch/index.js';
import { callOnEscalate, currentManifest, publishMembers, publishRun } from '../features/report/index.js';
import {
  giveConsent,
  hasConsent,
  type OpenRun,
  runFolder,
  type Unavailability,
  unlockCheckout,
  withdrawConsent,
} from '../features/runs/index.js';
import type { Outcome } from '../features/verdict/index.js';
import { clipMiddle, oneLine, shellQuote } from '../platform/text/plain-text.js';
import { describeUnit } from './agent.js';
import { noteHeldTasks } from './dispatch.js';
import { cancellation, type Dependencies } from './step.js';

/** Writes the report that a person decides on, and lets go of the checkout while they do. */
export async function pauseForCascade(run: OpenRun): Promise<void> {
  const manifest = await publishRun(run, { finalResult: 'WAITING' });
  await publishMembers(run, manifest);
  await unlockCheckout(run.repository, run.request.runId);
  run.record.paused = true;
  await run.save();
  await run.report('paused', `Cascade required for the ${run.request.id} fix`);
}

/** The diff is on disk already. This tells whoever is watching where. */
export async function showDiff(run: OpenRun): Promise<void> {
  await run.report('review', `Review: the diff is in ${runFolder(run.request.id, run.request.runId)}/diff.patch`);
}

/** Pauses the task with a report. Its work is on its branch, and its worktree stays for whoever wants to look. */
export async function escalate(run: OpenRun, input: { reason: string }): Promise<void> {
  await withdrawConsent(run);
  const unit = describeUnit(run);
  // The agent's own words are added here, so that the workflow's history does not hold them.
  const reason = unit.work.unavailable?.map(describeUnavailability).join(' ') ?? input.reason;
  await saveWork(unit, { isJudged: false });
  // A person may mend the work there.
  if (unit.work.head) await watchIgnoredFiles(run.repository);
  await publishRun(run, { finalResult: 'WAITING', reason });
  run.record.paused = true;
  await run.save();
  await run.report('paused', unit.work.unavailable ? 'Paused until an agent can work' : `Escalated. ${reason}`);
}

function describeUnavailability({ agent, why, error }: Unavailability): string {
  return `${agent} cannot work. ${why}${error && ` It said: ${oneLine(clipMiddle(error, 400))}`}`;
}

/** Nothing can go on until a person answers one of the tasks. */
export async function pauseDispatch(run: OpenRun, { reason, held }: Outcome & { held: HeldTasks[] }): Promise<void> {
  noteHeldTasks(run, held);
  await publishRun(run, { finalResult: 'WAITING', reason });
  run.record.paused = true;
  await run.save();
  await run.report('paused', reason ?? '');
}

/** Whether an `approve` signal counts. If not, the run says why. */
export async function checkConsent(run: OpenRun, _: unknown, { trustsSignals }: Dependencies): Promise<boolean> {
  if (trustsSignals) await giveConsent(run, describeUnit(run).work.runs.length);
  if (await hasConsent(run)) return true;
  const command = `sentinel signal ${shellQuote(run.request.id)} approve`;
  const refusal = `An approve signal came without consent, and was ignored: any user of this machine can send one. To override, run \`${command}\`.`;
  if (!run.record.warnings.includes(refusal)) run.record.warnings.push(refusal);
  await publishRun(run, { finalResult: 'WAITING', reason: (await currentManifest(run)).reason });
  // As after a review, the question stands.
  await run.report('review', refusal);
  return false;
}

/** Calls `on_escalate` with the report on stdin. A repeat of the activity does not call it again. */
export async function notifyOfEscalation(run: OpenRun, { count }: { count: number }): Promise<void> {
  const { request, origin } = run;
  const unit = describeUnit(run);
  const { assignment, work } = unit;
  const command = assignment.tasks.at(-1)?.agent.onEscalate;
  if (!command || (await run.recall(`notified-${count}`))) return;
  await run.keep(`notified-${count}`, true);
  if (work.unavailable && !(await claimAnnouncement(unit))) return;
  const { id, runId } = request;
  const problem = await callOnEscalate(command, { origin, id, runId, worktree: work.worktree, signal: cancellation() });
  if (problem) await run.warn(problem);
}

/** For a task or a whole dispatch that goes on after a pause. */
export async function resume(run: OpenRun): Promise<void> {
  if (run.record.agent) {
    await keepIgnoredWork(run.repository, run.request.runId);
    await liftOutages(describeUnit(run));
    run.record.agent.unavailable = undefined;
  }
  run.record.notStarted = undefined;
  run.record.paused = false;
  await publishRun(run, { finalResult: 'RUNNING' });
  await run.report('working', 'Going on');
}
