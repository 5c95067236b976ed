// A diff of any size, a few files at a time.
import { parsePatch } from 'diff';
import { nameOtherLanguage } from '../../../ecosystems/common/syntax/other-languages.js';
import { findLanguage } from '../../../ecosystems/languages.js';
import type { Manifest } from '../manifest.js';
import type { Patch } from './api.js';

export interface PatchFile {
  name: string;
  text: string;
}

const FILES_PER_PAGE = 20;
const LONGEST_FILE = 200_000;

/** No line of a file's content begins like a header, since each has a sign before it. */
export function splitPatch(patch: string): PatchFile[] {
  return patch
    .split(/(?<=\n)(?=diff --git )/)
    .filter(Boolean)
    .map((text) => ({ name: readName(text), text }));
}

function readName(text: string): string {
  const end = text.search(/\n(?:@@|GIT binary patch)/);
  try {
    const [{ oldFileName = '', newFileName = '' } = {}] = parsePatch(end < 0 ? text : text.slice(0, end + 1));
    return (newFileName === '/dev/null' ? oldFileName : newFileName).replace(/^[ab]\//, '');
  } catch {
    return '';
  }
}

/** Files with a blocking finding or weak evidence come first, and code before documents and data. */
export function orderByEvidence(files: PatchFile[], { proof, findings }: Manifest): PatchFile[] {
  const weights = new Map(files.map(({ name }) => [name, findLanguage(name) || nameOtherLanguage(name) ? 1 : 0]));
  const weigh = (file: string, weight: number) => weights.set(file, Math.max(weight, weights.get(file) ?? 0));
  for (const { file, state } of proof?.functions ?? []) weigh(file, state === 'checked' ? 2 : 3);
  for (const { file, blocking } of findings) if (blocking) weigh(file, 4);
  return files.toSorted((one, other) => (weights.get(other.name) ?? 0) - (weights.get(one.name) ?? 0));
}

/** `page` counts from 1. The text is not masked yet. */
export function takePage(files: PatchFile[], page: number): Omit<Patch, 'source'> {
  const taken = files.slice((page - 1) * FILES_PER_PAGE, page * FILES_PER_PAGE);
  return {
    text: taken.map(({ text }) => shorten(text)).join(''),
    files: files.length,
    pages: Math.ceil(files.length / FILES_PER_PAGE),
    cut: taken.filter(({ text }) => text.length > LONGEST_FILE).map(({ name }) => name),
  };
}

/** Cuts between two lines, and mends the counts of the last hunk so that the rest is still a patch. */
function shorten(whole: string): string {
  if (whole.length <= LONGEST_FILE) return whole;
  const text = whole.slice(0, whole.lastIndexOf('\n', LONGEST_FILE) + 1);
  const start = text.lastIndexOf('\n@@ ') + 1;
  const [header = '', ...lines] = text.slice(start, -1).split('\n');
  if (start === 0 || lines.length === 0) return text.slice(0, start || undefined);
  const count = (sign: string) => lines.filter(([first]) => first === sign || first === ' ').length;
  const mended = header.replace(/^@@ -(\d+)\S* \+(\d+)\S*/, `@@ -$1,${count('-')} +$2,${count('+')}`);
  return `${text.slice(0, start)}${[mended, ...lines].join('\n')}\n`;
}
