// What the task has done to the code, with any repair that was kept.
import { findLanguage } from '../../../ecosystems/languages.js';
import { readVersions } from '../../../platform/git/blobs.js';
import { diffTrees } from '../../../platform/git/trees.js';
import { changedLines, type LineRange } from '../../../platform/text/changed-lines.js';
import type { Repair } from '../repair.js';

export interface TaskChange {
  changedLines: Record<string, LineRange[]>;
  /** Trimmed. The old lines that it edited, deleted or moved, in any file. */
  removedLines: Set<string>;
}

export async function readTaskChange({ repository, request, record }: Repair): Promise<TaskChange> {
  const edits = await diffTrees(repository, request.base.rev, record.tree, { renames: true });
  const { versions } = await readVersions(
    repository,
    edits.filter((edit) => findLanguage(edit.path)),
  );
  const own = new Set(record.scan?.files);
  const removed = versions.flatMap(({ before, after }) => {
    const lines = before?.split('\n') ?? [];
    return before ? changedLines(after, before).flatMap(([first, last]) => lines.slice(first - 1, last)) : [];
  });
  return {
    changedLines: Object.fromEntries(
      versions.flatMap(({ path, before, after }) =>
        after && own.has(path) ? [[path, changedLines(before, after)]] : [],
      ),
    ),
    removedLines: new Set(removed.map((line) => line.trim())),
  };
}
