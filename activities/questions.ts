// A step that needs a model leaves its prompts as questions, and is run again once each has been answered by an
// activity of its own. So the step must ask the same things each time, given the same answers.
import { createHash } from 'node:crypto';
import { readdir } from 'node:fs/promises';
import { modelProviders } from '../adapters/models/registry.js';
import type { OpenRun } from '../adapters/store/open-run.js';
import { UserError } from '../core/errors.js';
import { costOf, estimateCost } from '../core/models/cost.js';
import { ModelError, type ModelReply, type ModelSettings, type Prompt, type Usage } from '../core/models/model.js';
import type { Asked, QuestionRef } from '../core/run/protocol.js';
import { retryIfWorthIt } from './model-call.js';
import { cancellation, forHistory } from './step.js';

export interface Question {
  settings: ModelSettings;
  prompt: Prompt;
  /** Who asks, and for what. It is shown in the Web UI. */
  label: string;
  /** What the usage ledger is to say of the call. */
  account?: Account;
}

export interface Account {
  phase: string;
  level: string;
  commit?: string;
  isEscalated?: boolean;
}

/** What one question has cost, over every try. */
export interface Bill {
  question: string;
  label: string;
  account?: Account;
  settings: ModelSettings;
  usage: Usage;
  costUsd: number;
  isAnswered: boolean;
}

type Answer = { reply: ModelReply } | { problem: string; kind: ModelError['kind'] };

class Unanswered extends Error {}

const QUESTION_ID = /^[\da-f]{24}$/;

/** One round of a step's questions. */
export class Questions {
  private readonly open = new Map<string, QuestionRef>();
  private committedUsd = 0;
  private spent?: Promise<number>;

  constructor(private readonly run: OpenRun) {}

  /** The reply, or the `ModelError` that came in its place. Until there is either, the calling work goes no further. */
  async ask(question: Question): Promise<ModelReply> {
    const { settings, prompt, label } = question;
    const id = createHash('sha256')
      .update(JSON.stringify([settings, prompt]))
      .digest('hex')
      .slice(0, 24);
    const answer = await this.run.recall<Answer>(`answer-${id}`);
    if (answer && 'reply' in answer) return answer.reply;
    if (answer) throw new ModelError(answer.kind, answer.problem);
    await this.reserve(estimateCost(settings, prompt));
    await this.run.keep(`question-${id}`, question);
    this.open.set(id, { question: id, label: forHistory(this.run, label), timeoutSeconds: settings.timeout_seconds });
    throw new Unanswered();
  }

  /** Gives the result of `work`, or the questions that it is waiting for. */
  async round<Result>(work: () => Promise<Result>): Promise<Asked<Result>> {
    try {
      return { result: await work() };
    } catch (error) {
      if (error instanceof Unanswered) return { questions: [...this.open.values()] };
      throw error;
    }
  }

  private async reserve(costUsd: number): Promise<void> {
    const limit = this.run.request.config.max_total_cost_usd;
    this.spent ??= readBills(this.run).then((bills) => bills.reduce((sum, bill) => sum + bill.costUsd, 0));
    const spentUsd = await this.spent;
    if (costUsd > 0 && spentUsd + this.committedUsd + costUsd > limit) {
      throw new ModelError('unavailable', `another call would pass the cost limit (max_total_cost_usd: ${limit}).`);
    }
    this.committedUsd += costUsd;
  }
}

/** Sends a stored prompt and stores the answer. It touches no file of the checkout. */
export async function answerQuestion(run: OpenRun, { question: id }: Pick<QuestionRef, 'question'>): Promise<void> {
  const question = QUESTION_ID.test(id) ? await run.recall<Question>(`question-${id}`) : undefined;
  if (!question) throw new UserError('The run has no such question.');
  // An answer that has been paid for is not asked for again.
  if (await run.recall<Answer>(`answer-${id}`)) return;
  const { settings, prompt, label } = question;
  await run.report('working', `${label}: asking ${settings.model}`);
  let answer: Answer;
  try {
    const request = { settings, prompt, env: run.origin.env, signal: cancellation() };
    answer = { reply: await modelProviders[settings.provider].complete(request) };
    await charge(run, id, question, answer.reply.usage, true);
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    if (error.usage) await charge(run, id, question, error.usage, false);
    await retryIfWorthIt(run, error, label);
    answer = { problem: error.message, kind: error.kind };
  }
  await run.keep(`answer-${id}`, answer);
}

export async function readBills(run: OpenRun): Promise<Bill[]> {
  const names = (await readdir(run.folder)).flatMap((name) => /^(bill-\w+)\.json$/.exec(name)?.[1] ?? []);
  const bills: Bill[] = [];
  for (const name of names) bills.push(...[(await run.recall<Bill>(name)) ?? []].flat());
  return bills;
}

async function charge(run: OpenRun, id: string, question: Question, used: Usage, isAnswered: boolean) {
  const { label, account, settings } = question;
  const earlier = await run.recall<Bill>(`bill-${id}`);
  const sum = (key: keyof Usage) => (earlier?.usage[key] ?? 0) + (used[key] ?? 0);
  const usage = {
    input_tokens: sum('input_tokens'),
    output_tokens: sum('output_tokens'),
    cache_read_tokens: sum('cache_read_tokens'),
  };
  const costUsd = (earlier?.costUsd ?? 0) + costOf(settings, used);
  await run.keep(`bill-${id}`, { question: id, label, account, settings, usage, costUsd, isAnswered } satisfies Bill);
}
