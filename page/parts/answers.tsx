// The buttons that answer a paused run, each beside what it will do.
import { useState } from 'preact/hooks';
import { type CascadeTerms, type Choice, listChoices, type Manifest, STATES } from '../../features/report/contract.js';
import type { Decision } from '../../features/runs/contract.js';
import { readErrorMessage } from '../../platform/errors.js';
import { words } from '../format.js';
import { act } from '../server.js';
import { Confirm } from './confirm.js';
import { Prose } from './layout.js';
import { announce } from './notices.js';

export function Answers({ run, terms, onReview }: { run: Manifest; terms: CascadeTerms; onReview: () => void }) {
  const [asked, setAsked] = useState<Choice>();
  const [sending, setSending] = useState<Decision>();

  const send = async ({ decision }: Choice) => {
    const { task_id, run_id, timestamp } = run;
    setAsked(undefined);
    setSending(decision);
    if (decision === 'review') onReview();
    // These buttons are about to go, and the keyboard would then start again from the top.
    else document.querySelector('main')?.focus({ preventScroll: true });
    try {
      const reply = await act('signal', { task_id, run_id, timestamp, decision });
      announce({ text: `Sent ${decision} to ${task_id}. ${STATES[reply.final_result].label}.` });
    } catch (error) {
      announce({ text: `${words(decision)} ${task_id}: ${readErrorMessage(error)}`, isFailure: true });
    }
    setSending(undefined);
  };
  const choose = (choice: Choice) => {
    if (sending) return;
    if (choice.asksFirst) setAsked(choice);
    else void send(choice);
  };

  return (
    <div class="answers" role="group" aria-label={`Answer ${run.task_id}`}>
      {listChoices(run, terms).map((choice, at) => (
        <div>
          <button
            class={at === 0 ? 'primary' : undefined}
            // A button that is `disabled` would lose the keyboard's focus.
            aria-disabled={sending !== undefined}
            aria-description={choice.effect}
            onClick={() => choose(choice)}
          >
            {words(choice.decision)}
          </button>
          <span class="muted">
            <Prose text={sending === choice.decision ? 'Sending…' : choice.effect} />
          </span>
        </div>
      ))}
      {asked && (
        <Confirm
          action={`${words(asked.decision)} ${run.task_id}`}
          effect={asked.effect}
          onAnswer={(isYes) => (isYes ? void send(asked) : setAsked(undefined))}
        />
      )}
    </div>
  );
}
