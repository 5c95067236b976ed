// A step that needs a model leaves its prompts as questions, and is run again once each has been answered by an
// activity of its own. So the step must ask the same things each time, given the same answers.
import { UserError } from '../../platform/errors.js';
import { estimateCost } from '../../platform/models/cost.js';
import type { ModelReply } from '../../platform/models/model.js';
import { forHistory } from '../journal/index.js';
import { type Answer, callModel, identifyQuestion, type Question, takeReply } from './call-model.js';
import type { ModelCaller } from './caller.js';
import { readSpentUsd, refuseOverspending } from './ledger.js';

/** A stored prompt that waits for a model. */
export interface QuestionRef {
  question: string;
  label: string;
  timeoutSeconds: number;
}

/** What a step that asks models returns. */
export type Asked<Result> = { result: Result } | { questions: QuestionRef[] };

class Unanswered extends Error {}

const QUESTION_ID = /^[\da-f]{24}$/;

/** One round of a step's questions. */
export class Questions {
  private readonly open = new Map<string, QuestionRef>();
  private committedUsd = 0;
  private spent?: Promise<number>;

  constructor(private readonly run: ModelCaller) {}

  /** The reply, or the `ModelError` that came in its place. Until there is either, the calling work goes no further. */
  async ask(question: Question): Promise<ModelReply> {
    const { settings, prompt, label } = question;
    const id = identifyQuestion(question);
    const answer = await this.run.recall<Answer>(`answer-${id}`);
    if (answer) return takeReply(answer);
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

  /** The round's calls are made side by side, so the limit has to hold for all of them together. */
  private async reserve(costUsd: number): Promise<void> {
    const spentUsd = await (this.spent ??= readSpentUsd(this.run));
    if (costUsd > 0) refuseOverspending(this.run, spentUsd + this.committedUsd + costUsd);
    this.committedUsd += costUsd;
  }
}

/** Sends a stored prompt and stores the answer. It touches no file of the checkout. */
export async function answerQuestion(run: ModelCaller, { question: id }: Pick<QuestionRef, 'question'>): Promise<void> {
  const question = QUESTION_ID.test(id) ? await run.recall<Question>(`question-${id}`) : undefined;
  if (!question) throw new UserError('The run has no such question.');
  const announcement = `${question.label}: asking ${question.settings.model}`;
  await callModel(run, { ...question, name: `answer-${id}`, announcement });
}
