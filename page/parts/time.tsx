import { useEffect, useState } from 'preact/hooks';
import { coarseDuration } from '../format.js';

const TICK_MS = 10_000;

export function Ago({ at }: { at: string }) {
  const seconds = useSecondsSince(at, TICK_MS);
  return (
    <time dateTime={at} title={new Date(at).toLocaleString()}>
      {seconds < 60 ? 'just now' : `${coarseDuration(seconds)} ago`}
    </time>
  );
}

export function Elapsed({ since }: { since: string }) {
  const seconds = useSecondsSince(since, 1000);
  const rest = seconds >= 60 && seconds < 3600 ? ` ${Math.floor(seconds % 60)} s` : '';
  return <time dateTime={since}>{coarseDuration(seconds) + rest}</time>;
}

function useSecondsSince(time: string, tickMs: number): number {
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), tickMs);
    return () => clearInterval(timer);
  }, [tickMs]);
  return Math.max(0, (Date.now() - Date.parse(time)) / 1000);
}
