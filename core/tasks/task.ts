export interface Task {
  /** As written in the file; null when the line has none. */
  id: string | null;
  /** Unique in the file, and what `--task` takes: the id when there is one and it is not repeated. */
  key: string;
  title: string;
  /** Everything that the task says, without sentinel's notes. */
  text: string;
  done: boolean;
  /** Files, folders (with a final slash) and globs, in the order in which they are named. */
  files: string[];
  dependsOn: string[];
  /** The line on which the task starts, counted from 1. */
  line: number;
}
