import type { ComponentChildren } from 'preact';
import { useEffect, useErrorBoundary, useState } from 'preact/hooks';
import { readErrorMessage } from '../../platform/errors.js';
import type { Live } from '../server.js';

interface Parent {
  children?: ComponentChildren;
}

const MORE_ITEMS = 200;

export function Section({ title, aside, children }: Parent & { title: string; aside?: ComponentChildren }) {
  return (
    <section aria-label={title}>
      <header>
        <h2>{title}</h2>
        <span class="muted">{aside}</span>
      </header>
      {children}
    </section>
  );
}

export function Problem({ children }: Parent) {
  return (
    <p class="problem" role="alert">
      {children}
    </p>
  );
}

export function Nothing({ children }: Parent) {
  return <p class="nothing">{children}</p>;
}

export function Loaded<T>({ live, children }: { live: Live<T>; children: (data: T) => ComponentChildren }) {
  if (live.error)
    return (
      <Problem>
        <Prose text={live.error} />
      </Problem>
    );
  return live.data === undefined ? <p class="loading">Loading…</p> : <>{children(live.data)}</>;
}

/** Keeps a part that cannot be drawn from taking the rest of the page with it. */
export function Contained({ children }: Parent) {
  const [error] = useErrorBoundary() as [unknown, unknown];
  return error ? <Problem>This cannot be shown: {readErrorMessage(error)}</Problem> : <>{children}</>;
}

/** Its content exists only while it is open. An update may open it, and never closes it under the reader. */
export function Fold({
  summary,
  startsOpen = false,
  children,
}: Parent & { summary: ComponentChildren; startsOpen?: boolean }) {
  const [isOpen, setOpen] = useState(startsOpen);
  useEffect(() => setOpen((wasOpen) => wasOpen || startsOpen), [startsOpen]);
  return (
    <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {isOpen && children}
    </details>
  );
}

/** A list that shows its first items, and more on request. */
export function Few<Item>(props: {
  class: string;
  items: Item[];
  most: number;
  children: (item: Item) => ComponentChildren;
}) {
  const { items, children } = props;
  const [most, setMost] = useState(props.most);
  if (items.length === 0) return null;
  return (
    <ul class={props.class}>
      {items.slice(0, most).map((item) => children(item))}
      {items.length > most && (
        <li>
          <button onClick={() => setMost(most + MORE_ITEMS)}>
            Show {Math.min(MORE_ITEMS, items.length - most)} more
          </button>
        </li>
      )}
    </ul>
  );
}

export function Title({ name, title, children }: Parent & { name: string; title?: string | null }) {
  return (
    <div class="headline">
      <h1>
        {name}{' '}
        <span class="title">
          <Prose text={title ?? ''} />
        </span>
      </h1>
      {children}
    </div>
  );
}

/** On a narrow screen each row wraps and its cells carry the headings, unless it is a grid of numbers. */
export function Table({ columns, isGrid, children }: Parent & { columns: string[]; isGrid?: boolean }) {
  const headings = Object.fromEntries(columns.map((column, at) => [`--column-${at + 1}`, JSON.stringify(column)]));
  return (
    <div class="card scrolls">
      <table class={isGrid ? 'grid' : 'wraps'} style={headings}>
        <thead>
          <tr>
            {columns.map((column) => (
              <th scope="col">{column}</th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}

export type Figure = [label: string, value: ComponentChildren];

export function Figures({ figures }: { figures: Figure[] }) {
  return (
    <dl class="figures card">
      {figures.map(([label, value]) => (
        <div>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Tabs({ label, tabs }: { label: string; tabs: { text: string; href: string; isCurrent: boolean }[] }) {
  return (
    <nav class="tabs" aria-label={label}>
      {tabs.map(({ text, href, isCurrent }) => (
        <a href={href} aria-current={isCurrent}>
          {text}
        </a>
      ))}
    </nav>
  );
}

/** Text in which `backticks` mark code. Nothing else in it has a meaning. */
export function Prose({ text }: { text: string }) {
  return <>{text.split(/`([^`\n]+)`/).map((part, at) => (at % 2 === 1 ? <code>{part}</code> : part))}</>;
}
