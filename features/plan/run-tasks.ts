export interface FileClaim {
  id: string;
  files: string[];
}

export interface RunTask extends FileClaim {
  title?: string;
  text: string;
  done: boolean;
  /** Those of `files` that the task's own text names. A plan's guesses are not expected to exist. */
  named?: string[];
  /** The task that completes this one, when that task is not part of the run. */
  deferredTo?: string;
  /** The pending task that is to write its tests. */
  testedBy?: string;
  /** The earlier tasks whose tests it is to write. */
  testsFor?: { id: string; text: string }[];
  /** Set when its last run passed. */
  hasPassed?: boolean;
}

/** A group's tasks are judged together and each is charged with its own share. */
export function isGroup({ id, tasks }: TaskGroup): boolean {
  return tasks.length > 0 && !tasks.some((task) => task.id === id);
}

export function activeTasks({ tasks }: Pick<TaskGroup, 'tasks'>): RunTask[] {
  return tasks.filter(({ deferredTo }) => deferredTo === undefined);
}

/** The tasks that get a manifest of their own beside the run's. */
export function listMembers({ id, tasks }: TaskGroup): RunTask[] {
  return tasks.filter((task) => task.id !== id);
}

/** What a run is about: one task, a wave, or with no tasks whatever has changed. */
export interface TaskGroup {
  id: string;
  tasks: RunTask[];
}
