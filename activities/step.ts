import path from 'node:path';
import { ApplicationFailure, Context } from '@temporalio/activity';
import { removeLeftovers } from '../features/checkout/index.js';
import { forHistory, type Journal, MustWait, type Wait, withLockOrWait } from '../features/journal/index.js';
import { type ModelCaller, Outage } from '../features/model-calls/index.js';
import { MAX_TRIES, OpenRun, type RunRef } from '../features/runs/index.js';
import { readErrorMessage, UserError } from '../platform/errors.js';
import { findFullDisk, isNoRoom, refuseFullDisk } from '../platform/files/disk.js';

export interface Dependencies {
  home: string;
  /** True on an outside cluster, whose operator decides who may signal. The home's own server has no login. */
  trustsSignals: boolean;
  /** Resolves once ended runs stay in the Web UI for that long. It never rejects. */
  retainRuns(this: void, keepDays: number): Promise<void>;
  isRunOpen(this: void, workflowId: string): Promise<boolean>;
}

/** The body of an activity. It gets the run that its input refers to, and may change that run's record. */
export type Step<Input, Result> = (run: OpenRun, input: Input, dependencies: Dependencies) => Promise<Result>;

type StepRef = RunRef & Partial<Pick<Wait, 'failedTries'>>;

const HEARTBEAT_MS = 1000;
const triesBeforeWait = new WeakMap<Context, number>();

/** Opens the run for a step, and saves its record afterwards. No two tries of a run's steps overlap. */
export function defineStep<Input, Result>(step: Step<Input, Result>) {
  return (input: Input & StepRef, dependencies: Dependencies): Promise<Result | Wait> =>
    asActivity(dependencies, input, ({ folder }) => {
      const work = async () => {
        // Another step may have changed the record while this one waited.
        const run = await openRun(dependencies, input);
        const result = await step(run, input, dependencies);
        await refuseFullDisk(run.disks);
        await run.save();
        return result;
      };
      return withLockOrWait(path.join(folder, 'step.lock'), work);
    });
}

/** For the steps of one feature, which get what `describe` makes of the run, and not the run. */
export function defineStepsOn<Given>(describe: (run: OpenRun, dependencies: Dependencies) => Given) {
  return <Input, Result>(step: (given: Given, input: Input) => Promise<Result>) =>
    defineStep((run, input: Input, dependencies) => step(describe(run, dependencies), input));
}

/** Like `defineStep`, for a step that only reads the record, so that many can run at once. */
export function defineReadingStep<Input, Result>(step: Step<Input, Result>) {
  return (input: Input & StepRef, dependencies: Dependencies): Promise<Result | Wait> =>
    asActivity(dependencies, input, (run) => step(run, input, dependencies));
}

export function cancellation(): AbortSignal {
  return Context.current().cancellationSignal;
}

/** Which try of its step this is, from 1. One that only had to wait does not count. */
export function currentTry(): number {
  const context = Context.current();
  return context.info.attempt + (triesBeforeWait.get(context) ?? 0);
}

export function openJournal(run: OpenRun): Journal {
  return {
    folder: run.folder,
    masker: run.masker,
    signal: cancellation(),
    keep: (name, value) => run.keep(name, value),
    recall: (name) => run.recall(name),
    save: () => run.save(),
    publish: (name, content) => run.publish(name, content),
    report: (kind, text) => run.report(kind, text),
    warn: (text) => run.warn(text),
  };
}

export function describeModelCaller(run: OpenRun): ModelCaller {
  return {
    ...openJournal(run),
    env: run.origin.env,
    costLimitUsd: run.request.config.max_total_cost_usd,
    isLastTry: Context.current().info.attempt >= MAX_TRIES,
  };
}

export async function withHeartbeats<Result>(work: () => Promise<Result>): Promise<Result> {
  const context = Context.current();
  // A cancellation arrives only in the answer to a heartbeat.
  const heartbeat = setInterval(() => context.heartbeat(), HEARTBEAT_MS);
  try {
    return await work();
  } finally {
    clearInterval(heartbeat);
  }
}

function asActivity<Result>(dependencies: Dependencies, ref: StepRef, work: (run: OpenRun) => Promise<Result>) {
  triesBeforeWait.set(Context.current(), ref.failedTries ?? 0);
  return withHeartbeats(async (): Promise<Result | Wait> => {
    let run: OpenRun | undefined;
    try {
      run = await openRun(dependencies, ref);
      // It takes a moment, so it begins with the first step, and only the last waits for it.
      void dependencies.retainRuns(run.request.config.keep_days);
      // A step would make the folders that it writes to, and so bring back a part of the checkout.
      if (!(await run.hasCheckout())) throw new UserError(`The repository at ${run.origin.root} no longer exists.`);
      const full = await findFullDisk(run.disks);
      if (full) throw new MustWait('disk', `There is no space left on the disk of ${full}.`);
      if (currentTry() > 1) await removeLeftovers(run.origin);
      return await work(run);
    } catch (error) {
      cancellation().throwIfAborted();
      if (!run || !(error instanceof MustWait)) throw toFailure(error, run);
      const { kind, message, leastPauseMs } = error;
      return { waitsFor: kind, reason: forHistory(run, message), leastPauseMs, failedTries: currentTry() - 1 };
    }
  });
}

async function openRun({ home }: Dependencies, { runId }: RunRef): Promise<OpenRun> {
  const run = await OpenRun.open(home, runId);
  if (!run) throw new UserError(`Run ${runId} is not open in ${home}.`);
  return run;
}

function toFailure(error: unknown, run: OpenRun | undefined): ApplicationFailure {
  if (error instanceof Outage) {
    const { message, retryAfterMs } = error;
    return ApplicationFailure.create({ message, type: 'ModelError', nextRetryDelay: retryAfterMs || undefined });
  }
  const message = (run?.masker.mask(readErrorMessage(error)) ?? readErrorMessage(error)).slice(0, 2000);
  const isExpected = error instanceof UserError && !isNoRoom(error);
  // History gets the message alone; the stack is for the worker's log.
  if (!isExpected && error instanceof Error)
    Context.current().log.error(run?.masker.mask(error.stack ?? '') ?? message);
  return ApplicationFailure.create({ message, type: isExpected ? 'UserError' : 'Error', nonRetryable: isExpected });
}
