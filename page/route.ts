// The address holds the view and its settings, such as `#runs?filter=failed`, so each can be linked and reloaded.
import { useEffect, useState } from 'preact/hooks';
import type { Row, RunKey } from '../features/report/contract.js';

export type Query = Record<string, string>;

export function buildHref(view: string, query: Query = {}): string {
  const search = new URLSearchParams(query).toString();
  return search ? `#${view}?${search}` : `#${view}`;
}

export function toRunQuery({ task_id, run_id }: RunKey): Query {
  return { task_id, run_id };
}

export function runHref(run: RunKey): string {
  return buildHref('run', toRunQuery(run));
}

export function rowHref(row: Row): string {
  return buildHref(row.kind === 'review' ? 'review' : 'run', toRunQuery(row));
}

export function useRoute(): { view: string; query: Query } {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = () => setHash(location.hash);
    addEventListener('hashchange', follow);
    follow();
    return () => removeEventListener('hashchange', follow);
  }, []);
  const [view, ...search] = hash.slice(1).split('?');
  return { view: view || 'now', query: Object.fromEntries(new URLSearchParams(search.join('?'))) };
}
