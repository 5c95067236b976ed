import type { FileVersions, SkippedFile } from '../files/source.js';
import { refuseLargeChange } from '../limits.js';
import { decodeText } from '../text/encoding.js';
import { type Edit, type FileState, SUBMODULE_MODE, SYMLINK_MODE } from './edit.js';
import { git, gitBytes, type GitPlace, tryGit } from './git.js';
import { readObjects } from './object-reads.js';
import { listTree } from './trees.js';

const MAX_TEXT_BYTES = 8 * 1024 * 1024;

/** Stores the bytes as they are, with no line-ending conversion or filter. */
export function writeBlob(place: GitPlace, bytes: Uint8Array): Promise<string> {
  return git(place, ['hash-object', '-w', '--no-filters', '--stdin'], { input: bytes });
}

export function readBlob(place: GitPlace, blob: string): Promise<Buffer> {
  return gitBytes(place, ['cat-file', 'blob', blob]);
}

/** A file of a commit or a tree, read through symlinks as it would be on disk. Undefined when there is none. */
export async function readFileAt(place: GitPlace, rev: string, file: string): Promise<Buffer | undefined> {
  const { code, stdout } = await tryGit(place, ['cat-file', '--batch', '--follow-symlinks'], {
    input: `${rev}:${file}\n`,
  });
  const start = stdout.indexOf('\n') + 1;
  const isFile = code === 0 && /^\w+ blob \d+\n$/.test(stdout.subarray(0, start).toString());
  return isFile ? stdout.subarray(start, -1) : undefined;
}

/** The text on both sides of each edit. A file that has none to read after the edit is listed with the reason. */
export async function readVersions(
  place: GitPlace,
  edits: Edit[],
): Promise<{ versions: FileVersions[]; skipped: SkippedFile[] }> {
  refuseLargeChange(edits.length, 0);
  const states = edits.flatMap(({ before, after }) => [before, after]).filter(isRegularFile);
  const contents = await readSmallBlobs(
    place,
    states.map(({ blob }) => blob),
  );
  const decodeBlob = (state: FileState | null) => {
    const bytes = isRegularFile(state) ? contents.get(state.blob) : undefined;
    return (bytes && decodeText(bytes)?.text) ?? null;
  };
  const versions: FileVersions[] = [];
  const skipped: SkippedFile[] = [];
  for (const edit of edits) {
    const version = { path: edit.path, before: decodeBlob(edit.before), after: decodeBlob(edit.after) };
    if (edit.after && version.after === null)
      skipped.push({ file: edit.path, reason: whyNoText(edit.after, contents) });
    else if (version.before !== null || version.after !== null) versions.push(version);
  }
  return { versions, skipped };
}

/** The text of those of `paths` that a commit or a tree holds. */
export async function readFilesAt(place: GitPlace, rev: string, paths: string[]): Promise<Map<string, string>> {
  const wanted = new Set(paths);
  const entries = wanted.size > 0 ? (await listTree(place, rev)).filter(({ path }) => wanted.has(path)) : [];
  const edits = entries.map((entry) => ({ path: entry.path, before: null, after: entry }));
  return new Map((await readVersions(place, edits)).versions.map(({ path, after }) => [path, after ?? '']));
}

export function isRegularFile(state: FileState | null): state is FileState {
  return state !== null && state.mode !== SYMLINK_MODE && state.mode !== SUBMODULE_MODE;
}

function whyNoText({ mode, blob }: FileState, contents: Map<string, Buffer>): string {
  if (mode === SYMLINK_MODE) return 'symbolic link';
  if (mode === SUBMODULE_MODE) return 'another repository';
  return contents.has(blob) ? 'binary' : 'oversized';
}

/** A blob is read once, but counts for each file that holds it, since each gets a text of its own. */
async function readSmallBlobs(place: GitPlace, blobs: string[]): Promise<Map<string, Buffer>> {
  const contents = new Map<string, Buffer>();
  if (blobs.length === 0) return contents;
  const sizes = await readObjects(place, ['cat-file', '--batch-check=%(objectsize)'], blobs, { isBatch: true });
  const small = sizes
    .toString()
    .trimEnd()
    .split('\n')
    .map((size, position) => ({ blob: blobs[position] ?? '', size: Number(size) }))
    .filter(({ size }) => size <= MAX_TEXT_BYTES);
  refuseLargeChange(
    0,
    small.reduce((sum, { size }) => sum + size, 0),
  );
  const distinct = new Map(small.map(({ blob, size }) => [blob, size]));
  const batch = await readObjects(place, ['cat-file', '--batch'], [...distinct.keys()], { isBatch: true });
  let offset = 0;
  for (const [blob, size] of distinct) {
    const start = batch.indexOf('\n', offset) + 1;
    contents.set(blob, batch.subarray(start, start + size));
    offset = start + size + 1;
  }
  return contents;
}
