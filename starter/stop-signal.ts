import { notify } from './output.js';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM'] as const;

/** The first signal asks for a clean end. A second one is not caught. */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  const stop = () => {
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
    notify('Stopping.');
    controller.abort();
  };
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  return controller.signal;
}
