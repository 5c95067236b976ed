import { setTimeout as sleep } from 'node:timers/promises';
import { currentManifest, type Manifest } from '../../features/report/index.js';
import { type Decision, OpenRun } from '../../features/runs/index.js';
import { isOpen } from '../../features/verdict/index.js';
import { UserError } from '../../platform/errors.js';
import type { Runtime } from '../runtime/index.js';
import { readDiff } from '../views/decision.js';
import { type Checkout, meansReview, noOpenRun, withOpenRuns } from './find-run.js';
import { sendDecision } from './send-decision.js';
import { stopRun } from './stop.js';

export interface Answered {
  manifest: Manifest;
  /** For `review`. */
  diff?: string;
}

/** Long enough to report a cascade that needs no new test run. */
const PATIENCE_MS = 5000;
const POLL_MS = 50;

/** Delivers a decision to the paused run of `id`. `halt` also stops one that is not paused. A refusal says `name`. */
export async function answerRun(checkout: Checkout, id: string, decision: Decision, name = id): Promise<Answered> {
  if (await meansReview(checkout, id))
    throw new UserError(`A review takes no decision. \`sentinel cancel ${id}\` stops it.`);
  const answered = await withOpenRuns(checkout, id, async (runs, runtime) => {
    const open =
      (await firstPaused(runs)) ??
      (decision === 'halt' ? runs[0] : undefined) ??
      (decision === 'retry' ? await findTaskWithoutAgent(runs[0]) : undefined);
    if (!open)
      throw new UserError(`The run of ${name} is not waiting for a decision. \`sentinel status\` shows where it is.`);
    const manifest = decision === 'halt' ? await stopRun(runtime, open, 'halt') : await send(runtime, open, decision);
    return { manifest, diff: decision === 'review' ? await readDiff(open) : undefined };
  });
  if (!answered) throw await noOpenRun(checkout, id, name);
  return answered;
}

/** The manifest decides, since it is what told the caller that the run is waiting. */
async function firstPaused(runs: OpenRun[]): Promise<OpenRun | undefined> {
  // A dispatch is answered task by task.
  for (const open of runs)
    if (!open.record.children && (await currentManifest(open)).final_result === 'WAITING') return open;
  return undefined;
}

/** A retry for any such task of a dispatch goes to them all, so the dispatch can be given it too. */
async function findTaskWithoutAgent({ home, origin, request }: OpenRun): Promise<OpenRun | undefined> {
  const open = await OpenRun.list(home, origin.root);
  return firstPaused(
    open.filter((run) => run.request.child?.parent.runId === request.runId && run.record.agent?.unavailable),
  );
}

/** Returns the manifest once the run has acted on the answer, or as it stands when that takes a while. */
async function send(runtime: Runtime, open: OpenRun, decision: Decision): Promise<Manifest> {
  const before = await currentManifest(open);
  await sendDecision(runtime, open.home, before, decision);
  let manifest = before;
  const hasActed = () =>
    !isOpen(manifest.final_result) || (manifest.final_result === 'WAITING' && manifest.timestamp !== before.timestamp);
  for (const deadline = Date.now() + PATIENCE_MS; decision !== 'review' && !hasActed() && Date.now() < deadline;) {
    await sleep(POLL_MS);
    manifest = await currentManifest(open);
  }
  return manifest;
}
