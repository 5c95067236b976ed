const BASE_SOURCES = {
  flag: 'given with --base',
  earlier_run: 'kept from the earlier run',
  task_start: "the task's start",
  last_verified: 'the last verified commit',
  merge_base: 'the merge base with the default branch',
  head: 'HEAD',
  parent: "HEAD's parent, as nothing has changed since HEAD",
  empty: 'the empty tree, as no commit comes before the work',
};

/** Where a task's change is measured from. */
export interface Base {
  /** A commit or a tree. */
  rev: string;
  source: keyof typeof BASE_SOURCES;
}

export function describeBase({ rev, source }: Base): string {
  return `${rev.slice(0, 8)} (${BASE_SOURCES[source]})`;
}
