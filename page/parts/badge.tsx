import type { ComponentChildren } from 'preact';
import type { Standing, Tone } from '../../features/report/contract.js';

/** Each tone has a shape too, so that colour is never the only sign. */
const SHAPES: Record<Tone, string> = {
  good: 'm2.5 6.5 2.5 2.5 4.5-5.5',
  bad: 'm3 3 6 6m0-6-6 6',
  attention: 'M6 2v4.5m0 3v.2',
  busy: 'M6 2a4 4 0 1 1-4 4',
  quiet: 'M6 3a3 3 0 1 0 0 6 3 3 0 0 0 0-6',
};

export function Badge({ tone, children }: { tone: Tone; children: ComponentChildren }) {
  return (
    <span class={`badge ${tone}`}>
      <svg viewBox="0 0 12 12" aria-hidden="true">
        <path d={SHAPES[tone]} />
      </svg>
      {children}
    </span>
  );
}

export function StandingBadge({ tone, label }: Standing) {
  return <Badge tone={tone}>{label}</Badge>;
}
