import { useEffect, useState } from 'preact/hooks';
import { coarseDuration } from '../format.js';

const TICK_MS = 10_000;

/** How long ago `at` was; with `isBare`, how long it has been since. */
export function Ago({ at, isBare }: { at: string; isBare?: boolean }) {
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), TICK_MS);
    return () => clearInterval(timer);
  }, []);
  const seconds = (Date.now() - Date.parse(at)) / 1000;
  const [moment, span] = isBare ? ['< 1 min', coarseDuration(seconds)] : ['just now', `${coarseDuration(seconds)} ago`];
  return (
    <time dateTime={at} title={new Date(at).toLocaleString()}>
      {seconds < 60 ? moment : span}
    </time>
  );
}
