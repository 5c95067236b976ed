import { useLayoutEffect, useRef } from 'preact/hooks';
import { Prose } from './layout.js';

interface Props {
  action: string;
  effect: string;
  onAnswer: (isYes: boolean) => void;
}

export function Confirm({ action, effect, onAnswer }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      class="card"
      aria-label={action}
      onClose={() => onAnswer(dialog.current?.returnValue === 'yes')}
    >
      <h2>{action}?</h2>
      <p>
        <Prose text={effect} />
      </p>
      <div class="buttons">
        <button onClick={() => dialog.current?.close()}>Cancel</button>
        <button class="primary" onClick={() => dialog.current?.close('yes')}>
          {action}
        </button>
      </div>
    </dialog>
  );
}
