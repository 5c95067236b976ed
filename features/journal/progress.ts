export const PROGRESS_FILE = 'progress.jsonl';
/** In a run's private folder: what its command has printed lately. */
export const TAIL_FILE = 'command-tail.txt';

/** One line of a run's progress file. `working` says what has begun; the others say what came of it. */
export interface ProgressEvent {
  at: string;
  kind: 'working' | 'good' | 'bad' | 'note' | 'warning' | 'paused' | 'review';
  text: string;
}
