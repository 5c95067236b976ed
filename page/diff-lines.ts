import { parsePatch, type StructuredPatch, type StructuredPatchHunk } from 'diff';
import { highlightLines, type Token } from './highlight.js';

export interface DiffLine {
  kind: 'added' | 'removed' | 'same' | 'gap';
  before?: number;
  after?: number;
  tokens: Token[];
}

export interface DiffFile {
  name: string;
  /** What its lines do not show. */
  remark?: string;
  lines: DiffLine[];
}

/** Undefined for text that is no patch, which is then shown as it is. */
export function readDiff(patch: string): DiffFile[] | undefined {
  try {
    const files = parsePatch(patch).filter((file) => file.newFileName ?? file.oldFileName);
    return files.length > 0 ? files.map(toDiffFile) : undefined;
  } catch {
    return undefined;
  }
}

/** By the index of the line above which each stands: its own first line, or else the next one that the diff shows. */
export function placeAbove<Item extends { line: number }>(lines: DiffLine[], items: Item[]): Map<number, Item[]> {
  const places = new Map<number, Item[]>();
  for (const item of items) {
    let at = lines.findIndex(({ after = 0 }) => after >= item.line);
    if (at < 0) at = lines.length - 1;
    // What the line replaces belongs to it too.
    while (lines[at]?.kind !== 'same' && lines[at - 1]?.kind === 'removed') at--;
    places.set(at, [...(places.get(at) ?? []), item]);
  }
  return places;
}

function toDiffFile(file: StructuredPatch): DiffFile {
  const isDeleted = file.isDelete || file.newFileName === '/dev/null';
  const name = ((isDeleted ? file.oldFileName : file.newFileName) ?? '').replace(/^[ab]\//, '');
  const remarks = [
    file.isCreate && 'new file',
    isDeleted && 'deleted',
    file.isRename && `was ${file.oldFileName?.replace(/^a\//, '')}`,
    file.oldMode && file.newMode && `mode ${file.oldMode} to ${file.newMode}`,
    file.hunks.length === 0 && 'no lines to show',
  ];
  const gap: DiffLine = { kind: 'gap', tokens: [] };
  const lines = file.hunks.flatMap((hunk, at) => [...(at > 0 ? [gap] : []), ...toDiffLines(hunk, name)]);
  return { name, remark: remarks.filter(Boolean).join(', ') || undefined, lines };
}

function toDiffLines({ lines, oldStart, newStart }: StructuredPatchHunk, file: string): DiffLine[] {
  const code = lines.filter((line) => !line.startsWith('\\'));
  const sideWithout = (sign: string) =>
    highlightLines(
      code.filter((line) => !line.startsWith(sign)).map((line) => line.slice(1)),
      file,
    );
  const [older, newer] = [sideWithout('+'), sideWithout('-')];
  let [old, fresh] = [0, 0];
  return code.map((line) => {
    if (line.startsWith('-')) return { kind: 'removed', before: oldStart + old, tokens: older[old++] ?? [] };
    if (line.startsWith('+')) return { kind: 'added', after: newStart + fresh, tokens: newer[fresh++] ?? [] };
    return { kind: 'same', before: oldStart + old++, after: newStart + fresh, tokens: newer[fresh++] ?? [] };
  });
}
