// Filters, searches and pages the list of runs.
import type { Task } from '../../plan/index.js';
import { isPass } from '../../verdict/index.js';
import { STATES } from '../wording/states.js';
import type { Row, RunFilter, RunList } from './api.js';
import { isRun } from './rows.js';

const PAGE_SIZE = 50;

const FILTERS: Record<RunFilter, (row: Row) => boolean> = {
  all: () => true,
  open: isOpenRow,
  passed: (row) => isRun(row) && isPass(row.final_result),
  failed: (row) => row.kind !== 'damaged' && row.standing.tone === 'bad',
  reviews: (row) => row.kind === 'review',
  damaged: (row) => row.kind === 'damaged',
};

export function isOpenRow({ final_result: state }: Row): boolean {
  return state === 'RUNNING' || state === 'WAITING';
}

/** `page` counts from 1, and one past the end gives the last. A run is also found by what `tasks` say of its own. */
export function listRuns(
  rows: Row[],
  query: { filter: RunFilter; search: string; page: number },
  tasks: Task[] = [],
): RunList {
  const words = query.search.toLowerCase().split(/\s+/).filter(Boolean);
  const texts = new Map(tasks.map(({ key, title, text }) => [key.toLowerCase(), `${title} ${text}`.toLowerCase()]));
  const isFound = (row: Row) => {
    const { task_id: taskId, run_id: runId, title = '', reason, standing, keywords = '' } = row;
    const proof = isRun(row) && row.result === 'PASS' ? STATES[row.proof_level].label : '';
    const labels = `${standing.label} ${STATES[row.final_result].label} ${proof}`;
    const shown = `${taskId} ${runId} ${title} ${reason} ${labels}`.toLowerCase();
    const places = [shown, keywords, texts.get(taskId.toLowerCase()) ?? ''];
    return words.every((word) => places.some((place) => place.includes(word)));
  };
  const found = rows.filter((row) => FILTERS[query.filter](row) && (words.length === 0 || isFound(row)));
  const pages = Math.max(1, Math.ceil(found.length / PAGE_SIZE));
  const page = Math.min(query.page, pages);
  return { rows: found.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE), total: found.length, page, pages };
}
