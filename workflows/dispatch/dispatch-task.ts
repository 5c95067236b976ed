import { CancellationScope } from '@temporalio/workflow';
import { type AgentStep, COMMAND_SECONDS, type UnitInput, type UnitRun } from '../../features/dispatch/contract.js';
import type { RunResult } from '../../features/runs/contract.js';
import type { FinalResult, Outcome } from '../../features/verdict/contract.js';
import { plural } from '../../platform/text/plain-text.js';
import { awaitDecision } from '../await-decision.js';
import { conclude, failureOutcome } from '../conclude.js';
import { verifyChange } from '../verify-change.js';
import type { Decisions } from '../messages.js';
import { step } from '../steps.js';
import { stoppable } from '../stoppable.js';
import { tell } from '../story.js';
import { QueueClient } from './queue-client.js';

/** How a try went. After `handed_on`, the unit's next task is due. */
type Try =
  | { state: 'handed_on' }
  | { state: 'failed'; why: string; isFree?: boolean; isUnavailable?: boolean }
  | { state: 'ended'; outcome: Outcome };

const ESCALATION_CHOICES = 'retry for another round, approve to promote as it is, review to see the diff, or halt';

/** One task in its own worktree: the agent works, the gates judge, and the merge queue lands it or sends it back. */
export async function dispatchTask(input: UnitInput): Promise<RunResult> {
  const { parent, isPaused = false, ...place } = input;
  const queue = new QueueClient(input);
  let run: UnitRun | undefined;
  return stoppable(
    async (decisions) => {
      run = await CancellationScope.nonCancellable(() =>
        step('agent.open', { runId: parent.runId, ...place }, 'Open the task'),
      );
      return new Assignment(run, queue, decisions, isPaused).carryOut();
    },
    async (reached) => {
      let [outcome, isSaved] = [reached, true];
      let finalResult: FinalResult = 'ERROR';
      try {
        if (!run) return { finalResult };
        await step('agent.close', { runId: run.runId }, 'Keep the work on its branch, unless it has landed').catch(
          (error: unknown) => {
            isSaved = false;
            if (!queue.hasLanded) outcome = failureOutcome(error);
          },
        );
        ({ finalResult } = await conclude(run, outcome, false));
        return { finalResult };
      } finally {
        // A parent that was terminated cannot be told, and that changes nothing about this task's verdict.
        await queue.send({ kind: 'ended', finalResult, hasLanded: queue.hasLanded, isSaved }).catch(failureOutcome);
      }
    },
    { isPaused },
  );
}

class Assignment {
  private agentRuns = 0;
  private escalations = 0;

  constructor(
    private readonly run: UnitRun,
    private readonly queue: QueueClient,
    private readonly decisions: Decisions,
    private isPaused: boolean,
  ) {}

  /** Deferred tasks go first and unjudged. The gates see them together with the task that completes them. */
  async carryOut(): Promise<Outcome> {
    const { agents, progress, skip } = this.run;
    if (progress?.landing) {
      this.queue.hasLanded = true;
      return { finalResult: progress.landing.isOverride ? 'OVERRIDDEN' : (skip ?? 'PASSED') };
    }
    const first = progress ? agents.findIndex(({ taskId }) => taskId === progress.taskId) : 0;
    for (const agent of agents.slice(first)) {
      const outcome = await this.persist(agent);
      if (outcome) return outcome;
    }
    return { finalResult: 'DEFERRED' };
  }

  /** Reruns the agent with its failure, and asks a person when the retries are used up or no agent can work. */
  private async persist(agent: AgentStep): Promise<Outcome | undefined> {
    const isFinal = agent.taskId === this.run.taskId && this.run.skip !== 'DEFERRED';
    const round = async (runsLeft = agent.maxRetries + 1) => {
      let last: Try;
      do {
        last = await this.runAgent(agent);
        if (last.state === 'handed_on' && isFinal) last = await this.judgeAndLand(false);
      } while (last.state === 'failed' && !last.isUnavailable && (last.isFree || --runsLeft > 0));
      return last;
    };
    let last = await this.takeUp(agent, round);
    while (last.state === 'failed') {
      const reason = `Not accepted after ${plural(this.agentRuns, 'run')} of the agent. ${last.why}`;
      if ((await this.escalate(reason, isFinal, last.isUnavailable)) !== 'approve') last = await round();
      else last = isFinal ? await this.judgeAndLand(true) : { state: 'handed_on' };
    }
    return last.state === 'ended' ? last.outcome : undefined;
  }

  /** Where the work on a task begins: afresh, or where an upgrade stopped it. */
  private async takeUp({ taskId, maxRetries }: AgentStep, round: (runs?: number) => Promise<Try>): Promise<Try> {
    const { progress } = this.run;
    if (progress?.taskId !== taskId) return round();
    const { agentRuns, runsOnTask, escalations, failure, isUnavailable } = progress;
    this.escalations = escalations;
    if (!this.isPaused) {
      // The last run's step is repeated. It calls the agent only if that had not finished.
      this.agentRuns = agentRuns - 1;
      return round(maxRetries + 1 - ((runsOnTask - 1) % (maxRetries + 1)));
    }
    this.agentRuns = agentRuns;
    if (failure !== undefined) return { state: 'failed', why: failure, isUnavailable };
    // The work had passed, and could not land.
    await this.escalate('', false);
    return this.judgeAndLand(false);
  }

  private async runAgent({ taskId, type }: AgentStep): Promise<Try> {
    const number = ++this.agentRuns;
    const input = { runId: this.run.runId, taskId, number };
    const { failure, ...kind } = await step(
      'agent.run',
      input,
      `Agent run ${number}: ${type} works on ${taskId}`,
      COMMAND_SECONDS,
    );
    tell(`Agent run ${number}`, failure ?? 'has work to judge');
    return failure === undefined ? { state: 'handed_on' } : { state: 'failed', why: failure, ...kind };
  }

  /** Approved work is judged again too: a person may have mended it, and then it needs no override. */
  private async judgeAndLand(isApproved: boolean): Promise<Try> {
    const { runId, skip } = this.run;
    const judged = skip ? undefined : await verifyChange(this.run);
    const stop = judged?.stop;
    if (stop) {
      const { failure, canMend } = await step('agent.reject', { runId, ...stop }, 'Note why the work is not accepted');
      if (!isApproved) return canMend ? { state: 'failed', why: failure } : { state: 'ended', outcome: stop };
    }
    if (!skip) await step('radius', { runId }, 'Look for breaking changes');
    await step('agent.save', { runId, isJudged: !skip }, 'Commit the work to its branch');

    const verdict = await this.queue.submit(runId, isApproved);
    tell('Merge queue', `${verdict.kind} ${verdict.reason}`);
    if (verdict.kind === 'withdrawn')
      return { state: 'ended', outcome: { finalResult: 'HALTED', reason: verdict.reason } };
    if (verdict.kind === 'obstructed') {
      const lapse = stop ? ' The work still fails, so to override that, approve it again.' : '';
      const decision = await this.escalate(verdict.reason + lapse, isApproved);
      return this.judgeAndLand(isApproved && decision === 'approve');
    }
    if (verdict.kind !== 'landed') return { state: 'failed', why: verdict.reason };
    if (verdict.isOverride) return { state: 'ended', outcome: { finalResult: 'OVERRIDDEN' } };
    // Work that waits for its tests lands, so that the task which writes them can see it.
    const instead = judged && !judged.stop ? judged.pass.instead : undefined;
    return { state: 'ended', outcome: instead ?? { finalResult: skip ?? 'PASSED' } };
  }

  /** `mayOverride` means that an approval would land the work even if it fails. */
  private async escalate(reason: string, mayOverride: boolean, isUnavailable = false) {
    const { runId } = this.run;
    const mayApprove = async () => {
      const hasConsent = !mayOverride || (await step('pause.consent', { runId }, "Look for the owner's consent"));
      if (!hasConsent) tell('Not approved', 'an override needs `sentinel signal`, or the dashboard');
      return hasConsent;
    };
    const pause = async () => {
      await step('pause.escalate', { runId, reason }, 'Escalate: send retry, approve, review or halt');
      await step('pause.notify', { runId, count: ++this.escalations }, 'Call on_escalate');
      await this.queue.send({ kind: 'paused', isUnavailable });
    };
    const decision = await awaitDecision(
      this.run,
      this.decisions,
      ESCALATION_CHOICES,
      this.isPaused ? undefined : pause,
      mayApprove,
    );
    this.isPaused = false;
    await this.queue.send({ kind: 'working', isRetry: decision === 'retry' });
    await step('pause.resume', { runId }, `Go on: ${decision}`);
    return decision;
  }
}
