import {
  CancellationScope,
  condition,
  continueAsNew,
  getExternalWorkflowHandle,
  ParentClosePolicy,
  setHandler,
  startChild,
  workflowInfo,
} from '@temporalio/workflow';
import {
  applyNews,
  type Board,
  COMMAND_SECONDS,
  type DispatchInput,
  findPause,
  freeWorktree,
  isSamePause,
  listHeldTasks,
  newBoard,
  nextToStart,
  sumUpBoard,
  takeBatch,
  takeRetries,
  unitsIn,
  withdraw,
} from '../../features/dispatch/contract.js';
import { childRunId, makeWorkflowId, type MergeVerdict, type RunResult } from '../../features/runs/contract.js';
import { joinReasons, type Outcome } from '../../features/verdict/contract.js';
import { buildSearchAttributes } from '../../platform/temporal/search-attributes.js';
import { together } from '../../platform/together.js';
import { conclude, failureOutcome } from '../conclude.js';
import { isHistoryLong } from '../history.js';
import { mergeVerdict, unitNews } from '../messages.js';
import { step, takeCheckout } from '../steps.js';
import { stoppable } from '../stoppable.js';
import { showResult } from '../story.js';
import { dispatchTask } from './dispatch-task.js';
import { landBatch } from './merge-queue.js';

const ROLL_CALL = '2 minutes';

/** `sentinel run`: starts each task when what it needs has landed, and lands finished work through one queue. */
export function dispatchPlan(input: DispatchInput): Promise<RunResult> {
  const dispatch = new Dispatch(input);
  return stoppable(
    () => dispatch.conduct(),
    (outcome) => dispatch.finish(outcome),
  );
}

class Dispatch {
  private readonly board: Board;
  /** Counts whatever happens, so that a wait can tell that something has. */
  private events = 0;
  private isMerging = false;
  private isResting = false;
  private readonly withdrawals: number[] = [];
  /** The units that are to be sent a retry that another unit was given. */
  private readonly retries: number[] = [];

  constructor(private readonly input: DispatchInput) {
    this.board = input.board ?? newBoard(input.units);
    setHandler(unitNews, (news) => {
      // A task that has not started has sent nothing.
      if (this.board.units[news.unit]?.state === 'waiting') return;
      this.events++;
      if (news.kind === 'working' && news.isRetry) this.retries.push(...takeRetries(this.board, news.unit));
      if (news.kind === 'withdraw') this.withdrawals.push(news.unit);
      else applyNews(this.board, news);
    });
  }

  async conduct(): Promise<Outcome> {
    if (this.board.units.every(({ state }) => state === 'waiting')) await this.checkWorktree();
    await together([this.keepStarting().finally(() => (this.isResting = true)), this.keepMerging()]);
    while (this.withdrawals.length + this.retries.length > 0) await this.answerUnits();
    if (this.isOver()) return { finalResult: sumUpBoard(this.board, this.input.units).finalResult };
    // The children are abandoned, not ended, and go on reporting to this workflow id.
    return continueAsNew<typeof dispatchPlan>({ ...this.input, board: this.board });
  }

  /** Stops whatever is still open, and waits until each task has saved its work. */
  async finish(reached: Outcome): Promise<RunResult> {
    const { runId, units, searchable } = this.input;
    await Promise.all(this.openUnits().map((unit) => this.getChildHandle(unit).cancel().catch(failureOutcome)));
    while (this.openUnits().length > 0) {
      const seen = this.events;
      await this.answerWithdrawals();
      await this.awaitEvent(seen);
    }
    const unsaved = this.board.units.flatMap(({ worktree }) => worktree ?? []);
    const held = listHeldTasks(this.board, units);
    const reasons = [reached.reason, sumUpBoard(this.board, units).reason];
    await step('dispatch.close', { runId, unsaved, held }, 'Remove the worktrees').catch((error: unknown) =>
      reasons.push(`The worktrees were not removed: ${failureOutcome(error).reason}`),
    );
    const outcome = { ...reached, reason: joinReasons(...reasons) };
    return conclude({ runId, searchable, repository: this.input.repository, members: [] }, outcome, false);
  }

  private async checkWorktree(): Promise<void> {
    const { runId } = this.input;
    const { isRed } = await step('dispatch.check', { runId }, 'Run the gates in a fresh worktree', COMMAND_SECONDS);
    if (!isRed) return;
    await takeCheckout({ runId });
    await step('dispatch.compare', { runId }, "Compare the worktree with the user's checkout", COMMAND_SECONDS);
  }

  private async keepStarting(): Promise<void> {
    const { runId, units, mostActive } = this.input;
    while (!this.isOver() && !isHistoryLong()) {
      const seen = this.events;
      await this.answerUnits();
      const unit = nextToStart(this.board, units, mostActive);
      const isStuck = unit === undefined && !this.isMerging && unitsIn(this.board, 'working', 'queued').length === 0;
      const pause = isStuck ? findPause(this.board) : undefined;
      if (pause && !isSamePause(pause, this.board.announced)) {
        const outcome = sumUpBoard(this.board, units);
        await step(
          'pause.dispatch',
          { runId, ...outcome, held: listHeldTasks(this.board, units) },
          'Pause: every open task waits for a decision',
        );
        showResult(this.input, 'WAITING');
      } else if (this.board.announced && !isStuck) {
        await step('pause.resume', { runId }, 'Go on');
        showResult(this.input, 'RUNNING');
      }
      this.board.announced = pause;
      await (unit === undefined ? this.awaitEvent(seen) : this.start(unit));
    }
  }

  private async keepMerging(): Promise<void> {
    const { runId, units } = this.input;
    const queue = { runId, board: this.board, nameUnit: this.nameUnit, reply: this.reply };
    for (;;) {
      await condition(() => this.isResting || this.board.queue.length + this.board.halves.length > 0);
      if (this.isResting) return;
      this.isMerging = true;
      await landBatch(queue, takeBatch(this.board, units)).finally(() => {
        this.isMerging = false;
        this.events++;
      });
    }
  }

  private async start(unit: number): Promise<void> {
    const { runId, repository, searchable } = this.input;
    const worktree = freeWorktree(this.board);
    this.board.units[unit] = { state: 'working', worktree };
    // Not cancellable, or a cancellation would reach only the children of this one execution.
    const child = await CancellationScope.nonCancellable(() =>
      startChild(dispatchTask, {
        workflowId: this.nameWorkflow(unit),
        args: [{ parent: { runId, workflowId: workflowInfo().workflowId }, unit, worktree, searchable }],
        parentClosePolicy: ParentClosePolicy.ABANDON,
        typedSearchAttributes: searchable ? buildSearchAttributes(this.nameUnit(unit), repository) : [],
      }),
    );
    child.result().catch(() => this.markLost(unit));
    if (CancellationScope.current().consideredCancelled) await CancellationScope.current().cancelRequested;
  }

  /** A child of an earlier execution that was terminated cannot say so, and a roll call finds it. */
  private async awaitEvent(seen: number): Promise<void> {
    if (await condition(() => this.events !== seen, ROLL_CALL)) return;
    const open = this.openUnits();
    const lost = await step(
      'dispatch.findLost',
      { runId: this.input.runId, workflowIds: open.map(this.nameWorkflow) },
      'Roll call',
    );
    for (const unit of open) if (lost.includes(this.nameWorkflow(unit))) this.markLost(unit);
  }

  private markLost(unit: number): void {
    this.events++;
    applyNews(this.board, { unit, kind: 'ended', finalResult: 'ERROR', hasLanded: false, isSaved: false });
  }

  private async answerUnits(): Promise<void> {
    for (const unit of this.retries.splice(0))
      await CancellationScope.nonCancellable(() => this.getChildHandle(unit).signal('retry')).catch(() =>
        this.markLost(unit),
      );
    await this.answerWithdrawals();
  }

  /** A unit whose batch is under test stays on the list: it gets that batch's verdict, or is taken out afterwards. */
  private async answerWithdrawals(): Promise<void> {
    for (const unit of this.withdrawals.splice(0)) {
      if (withdraw(this.board, unit))
        await this.reply(unit, { kind: 'withdrawn', reason: 'It was taken out of the queue.' });
      else if (this.isMerging && this.board.units[unit]?.state === 'queued') this.withdrawals.push(unit);
    }
  }

  private readonly reply = async (unit: number, verdict: MergeVerdict): Promise<void> => {
    applyNews(this.board, { unit, kind: 'working' });
    await CancellationScope.nonCancellable(() => this.getChildHandle(unit).signal(mergeVerdict, verdict)).catch(() =>
      this.markLost(unit),
    );
  };

  private isOver(): boolean {
    return (
      this.openUnits().length === 0 && nextToStart(this.board, this.input.units, this.input.mostActive) === undefined
    );
  }

  private openUnits(): number[] {
    return unitsIn(this.board, 'working', 'queued', 'paused');
  }

  private readonly nameUnit = (unit: number): string => this.input.units[unit]?.taskId ?? '';

  private readonly nameWorkflow = (unit: number): string =>
    makeWorkflowId(this.nameUnit(unit), childRunId(this.input.runId, unit));

  private getChildHandle(unit: number) {
    return getExternalWorkflowHandle(this.nameWorkflow(unit));
  }
}
