// Where every unit of a dispatch stands. It steers a workflow, so it is plain data.
import type { FinalResult } from '../verdict/index.js';
import type { UnitNews, UnitStep } from './protocol.js';
import { matchSubsets } from './unit-set.js';

export interface UnitStanding {
  state: 'waiting' | 'working' | 'queued' | 'paused' | 'ended';
  /** Held while the unit is open, and afterwards if its work could not be saved. */
  worktree?: number;
  finalResult?: FinalResult;
  hasLanded?: boolean;
  /** Set while it is paused because its agent cannot work. */
  isUnavailable?: boolean;
}

export interface Submission {
  unit: number;
  isOverride: boolean;
}

export interface Board {
  units: UnitStanding[];
  queue: Submission[];
  /** The halves of red batches, which go before anything in the queue. */
  halves: Submission[][];
  /** Set while everything waits for a person, once that has been said. */
  announced?: Pause;
}

/** Where a dispatch stands when it can do nothing more by itself. */
export interface Pause {
  paused: number[];
  endedCount: number;
}

/** A larger batch saves little, and one red task in it costs more test runs. */
const LARGEST_BATCH = 16;

export function newBoard(units: UnitStep[]): Board {
  return { units: units.map(() => ({ state: 'waiting' })), queue: [], halves: [] };
}

export function applyNews(board: Board, news: Exclude<UnitNews, { kind: 'withdraw' }>): void {
  const standing = board.units[news.unit];
  if (!standing || standing.state === 'ended') return;
  standing.state = news.kind === 'submit' ? 'queued' : news.kind;
  standing.isUnavailable = news.kind === 'paused' && news.isUnavailable;
  if (news.kind === 'submit') board.queue.push({ unit: news.unit, isOverride: news.isOverride });
  if (news.kind !== 'ended') return;
  withdraw(board, news.unit);
  Object.assign(standing, { finalResult: news.finalResult, hasLanded: news.hasLanded });
  if (news.isSaved) standing.worktree = undefined;
}

/** A retry for one unit whose agent cannot work is a retry for all. Returns the others, which are to be told. */
export function takeRetries(board: Board, unit: number): number[] {
  if (!board.units[unit]?.isUnavailable) return [];
  const others = unitsIn(board, 'paused').filter((other) => other !== unit && board.units[other]?.isUnavailable);
  for (const other of others) applyNews(board, { unit: other, kind: 'working' });
  return others;
}

/** Returns false when the unit is not in the queue, as while its batch is being tested. */
export function withdraw(board: Board, unit: number): boolean {
  const isOther = (submission: Submission) => submission.unit !== unit;
  const wasQueued = ![board.queue, ...board.halves].flat().every(isOther);
  board.queue = board.queue.filter(isOther);
  board.halves = board.halves.map((half) => half.filter(isOther)).filter((half) => half.length > 0);
  return wasQueued;
}

export function unitsIn(board: Board, ...states: UnitStanding['state'][]): number[] {
  return board.units.flatMap(({ state }, unit) => (states.includes(state) ? unit : []));
}

export function findPause(board: Board): Pause | undefined {
  const paused = unitsIn(board, 'paused');
  return paused.length > 0 ? { paused, endedCount: unitsIn(board, 'ended').length } : undefined;
}

export function isSamePause({ paused, endedCount }: Pause, other: Pause | undefined): boolean {
  const isSameCount = other?.endedCount === endedCount && other.paused.length === paused.length;
  return isSameCount && paused.every((unit, position) => other.paused[position] === unit);
}

/** The first waiting unit whose needs have all landed, if there is room for it. */
export function nextToStart(board: Board, units: UnitStep[], mostActive: number): number | undefined {
  if (unitsIn(board, 'working', 'queued').length >= mostActive) return undefined;
  if (board.units.some(({ isUnavailable }) => isUnavailable)) return undefined;
  const hasAllLanded = matchSubsets(board.units.flatMap(({ hasLanded }, unit) => (hasLanded ? unit : [])));
  return unitsIn(board, 'waiting').find((unit) => units[unit] && hasAllLanded(units[unit].needs));
}

export function freeWorktree(board: Board): number {
  const held = new Set(board.units.map(({ worktree }) => worktree));
  let worktree = 1;
  while (held.has(worktree)) worktree++;
  return worktree;
}

/** An override goes alone, since it lands whatever the gates say. */
export function takeBatch(board: Board, units: UnitStep[]): Submission[] {
  const half = board.halves.shift();
  const [first] = board.queue;
  if (half || !first) return half ?? [];
  const fits = ({ unit, isOverride }: Submission) => !isOverride && units[unit]?.lane === units[first.unit]?.lane;
  const batch = first.isOverride ? [first] : board.queue.filter(fits).slice(0, LARGEST_BATCH);
  board.queue = board.queue.filter((submission) => !batch.includes(submission));
  return batch;
}

export function splitBatch(board: Board, batch: Submission[]): void {
  const middle = Math.ceil(batch.length / 2);
  board.halves.unshift(batch.slice(0, middle), batch.slice(middle));
}
