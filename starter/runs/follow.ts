import { currentManifest, type Manifest, readManifest, readMembers } from '../../features/report/index.js';
import type { Decision, OpenRun } from '../../features/runs/index.js';
import { isOpen } from '../../features/verdict/index.js';
import { UserError } from '../../platform/errors.js';
import type { Runtime } from '../runtime/index.js';
import { repeatsOutage } from '../views/agent.js';
import { askDecision, isInteractive, showDiff, showPause } from '../views/decision.js';
import { followProgress } from './follow-progress.js';
import { sendDecision } from './send-decision.js';

export interface FollowOptions {
  /** Stay attached while the run is paused. A terminal does so anyway, and asks. */
  wait?: boolean;
  /** Return at a pause, even on a terminal. */
  isUnattended?: boolean;
  /** Stop following as soon as this gives a manifest, and return that. */
  until?: () => Promise<Manifest | undefined>;
  /** Cancels the run, which is then followed until it has cleaned up. */
  cancelOn?: AbortSignal;
  /** The caller has just answered the run, so what came before, its pause included, is not shown again. */
  isAnswered?: boolean;
}

/** Shows a run's progress until it ends, or pauses with nobody to ask. Returns its manifest. */
export async function followRun(runtime: Runtime, run: OpenRun, options: FollowOptions): Promise<Manifest> {
  const { cancelOn, isAnswered } = options;
  const read = () => readManifest(run.origin.root, run.request.id, run.request.runId);
  let question: AbortController | undefined;
  const dropQuestion = () => question?.abort();
  let isPauseDue = run.record.paused && !isAnswered;
  if (isPauseDue) await currentManifest(run);

  cancelOn?.addEventListener('abort', dropQuestion);
  return followProgress(runtime, run, {
    cancelOn,
    skipsEarlier: isAnswered,
    onEvent({ kind }) {
      // A review changes nothing, so the question stands.
      if (kind === 'review') return;
      dropQuestion();
      isPauseDue = kind === 'paused';
    },
    async onPoll() {
      const awaited = await options.until?.();
      if (awaited || !isPauseDue || cancelOn?.aborted) return awaited;
      isPauseDue = false;
      const manifest = await read();
      if (manifest?.final_result !== 'WAITING') return undefined;
      if (options.isUnattended || (!options.wait && !isInteractive())) return manifest;
      question = new AbortController();
      await askAboutPause(runtime, run, manifest, question.signal);
      return undefined;
    },
    async onEnd(failure = 'the cause is unknown') {
      const manifest = await read();
      if (manifest && !isOpen(manifest.final_result)) return manifest;
      throw new UserError(`The run ended and its manifest could not be written: ${failure}`);
    },
  }).finally(dropQuestion);
}

/** It does not wait for the answer, which may as well come from elsewhere. */
async function askAboutPause(runtime: Runtime, run: OpenRun, manifest: Manifest, signal: AbortSignal): Promise<void> {
  // A dispatch waits because its tasks do, and they are asked about one at a time.
  const waiting = (await readMembers(run.origin.root, manifest)).filter(
    ({ agent, result }) => agent && result === null,
  );
  const asked = waiting[0] ?? manifest;
  const send = (decision: Decision) => sendDecision(runtime, run.home, asked, decision);
  for (const each of isInteractive() || waiting.length === 0 ? [asked] : waiting)
    if (!repeatsOutage(each, waiting)) showPause(each);
  if (isInteractive()) void askDecision(asked, signal, send, () => showDiff(run, asked));
}
