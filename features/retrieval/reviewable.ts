import { isLockFile } from '../../ecosystems/file-roles.js';
import { MAX_FILE_BYTES, findReasonToSkipPath, findReasonToSkipText } from '../../ecosystems/skip-reason.js';
import type { FileVersions, SkippedFile } from '../../platform/files/source.js';
import { diffRows, isChanged } from './diff-rows.js';

/** A file in `reviewedBefore` stays under review, so that calling it generated does not clear its findings. */
export function chooseFiles(
  files: FileVersions[],
  reviewedBefore: string[] = [],
): { chosen: FileVersions[]; skipped: SkippedFile[] } {
  const chosen: FileVersions[] = [];
  const skipped: SkippedFile[] = [];
  for (const file of files.filter(({ before, after }) => before !== after)) {
    const reason = reviewedBefore.includes(file.path) ? undefined : skipReason(file);
    if (reason) skipped.push({ file: file.path, reason });
    else chosen.push(file);
  }
  return { chosen, skipped };
}

/** Lines added plus lines removed, in the files that a review would read. */
export function countChangedLines(files: FileVersions[]): number {
  return chooseFiles(files).chosen.reduce((sum, file) => sum + diffRows(file).filter(isChanged).length, 0);
}

function skipReason({ path, before, after }: FileVersions): string | undefined {
  if (isLockFile(path)) return 'lock file';
  const texts = [before, after].filter((text) => text !== null);
  // Both versions have to look generated: a header added to written code does not hide it.
  const reasons = texts.map((text) => findReasonToSkipText(path, text));
  const isOversized = texts.some((text) => text.length > MAX_FILE_BYTES);
  return (
    findReasonToSkipPath(path) ??
    (reasons.every(Boolean) ? reasons[0] : undefined) ??
    (isOversized ? 'oversized' : undefined)
  );
}
