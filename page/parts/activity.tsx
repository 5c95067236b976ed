// A run that is going on: its step, that step's output, and the way to stop or resume it.
import { useState } from 'preact/hooks';
import {
  type Activity,
  describeStop,
  explainStall,
  type Manifest,
  type RunKey,
  type Stall,
  STATES,
  writeCommand,
} from '../../features/report/contract.js';
import { readErrorMessage } from '../../platform/errors.js';
import { toRunQuery } from '../route.js';
import { act } from '../server.js';
import { Badge } from './badge.js';
import { Confirm } from './confirm.js';
import { Prose } from './layout.js';
import { announce } from './notices.js';
import { Output } from './output.js';
import { Elapsed } from './time.js';

/** Without a manifest, the run is a commit review. */
export function ActivityCard({ run, manifest, activity }: { run: RunKey; manifest?: Manifest; activity: Activity }) {
  const { step, output, stall } = activity;
  const { label, tone } = STATES[stall ? 'STALLED' : 'RUNNING'];
  return (
    <article class={`card verdict is-${tone}`} aria-label="Verdict">
      <header>
        <Badge tone={tone}>{label}</Badge>
        <h3>{step ? `${stall ? 'Last step: ' : ''}${step.text}` : 'Between two steps'}</h3>
        {step && !stall && (
          <span class="muted">
            for <Elapsed since={step.at} />
          </span>
        )}
        {stall !== 'elsewhere' && <StopButton run={run} effect={describeStop(manifest)} />}
      </header>
      {stall && <StallNotice run={run} stall={stall} />}
      {step && output.trim() && <Output text={output} followsEnd />}
    </article>
  );
}

export function StallNotice({ run, stall, subject }: { run: RunKey; stall: Stall; subject?: string }) {
  const [isSending, send] = useAction('resume', run);
  return (
    <p class="caution spread" role="alert">
      <span>
        <Prose text={explainStall(stall, writeCommand('wait', run.task_id), subject)} />
      </span>
      {stall !== 'elsewhere' && (
        <button aria-disabled={isSending} onClick={send}>
          {isSending ? 'Resuming…' : 'Resume'}
        </button>
      )}
    </p>
  );
}

export function StopButton({ run, effect }: { run: RunKey; effect: string }) {
  const [isAsking, setAsking] = useState(false);
  const [isSending, send] = useAction('stop', run);
  const answer = (isYes: boolean) => {
    setAsking(false);
    if (isYes) send();
  };
  return (
    <>
      <button aria-disabled={isSending} onClick={() => setAsking(!isSending)}>
        {isSending ? 'Stopping…' : 'Stop'}
      </button>
      {isAsking && <Confirm action={`Stop ${run.task_id}`} effect={effect} onAnswer={answer} />}
    </>
  );
}

function useAction(name: 'stop' | 'resume', run: RunKey): [isSending: boolean, send: () => void] {
  const [isSending, setSending] = useState(false);
  const send = async () => {
    setSending(true);
    try {
      const { final_result: state } = await act(name, toRunQuery(run));
      announce({
        text: name === 'stop' ? `${run.task_id} has ended. ${STATES[state].label}.` : `${run.task_id} goes on.`,
      });
    } catch (error) {
      announce({ text: `Could not ${name} ${run.task_id}. ${readErrorMessage(error)}`, isFailure: true });
    }
    setSending(false);
  };
  return [isSending, () => void (isSending || send())];
}
