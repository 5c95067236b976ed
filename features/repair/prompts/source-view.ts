import { estimateTokens } from '../../../platform/models/tokens.js';
import { markdownBlock, markdownCode, oneLine } from '../../../platform/text/plain-text.js';
import { covers, lineAt, type LineRange, type Outline, overlaps, type ShownSource } from '../../retrieval/index.js';
import type { Excerpt } from './suspects.js';
import { sliceLines } from './test-excerpts.js';

export interface ViewLimits {
  tokens: number;
  /** A file up to this size is shown whole. */
  wholeFileTokens: number;
  maxFiles: number;
  /** After the first excerpt, long docstrings are left out. Only a reply of whole functions needs no exact copy. */
  isTerse?: boolean;
}

/** Part of a file, or all of it when `lines` is left out. */
export interface View extends ShownSource {
  file: Outline;
  /** The docstrings within `lines` that are left out. */
  omitted?: LineRange[];
}

const MAX_NEIGHBOURS = 8;
const LONG_DOCSTRING_LINES = 10;
const MAX_IMPORT_TOKENS = 250;
/** A heading and fences, and for a part of a file the signatures too. */
const FILE_OVERHEAD_TOKENS = 20;
const PART_OVERHEAD_TOKENS = 20;
const NEIGHBOUR_TOKENS = 120;

/** Takes excerpts in order while they fit. Only the first is cut to fit; a later one that is too long is passed over. */
export function chooseViews(
  excerpts: Excerpt[],
  files: Map<string, Outline>,
  editable: boolean,
  limits: ViewLimits,
): View[] {
  const views = new Map<string, View>();
  let left = limits.tokens;
  for (const { path, lines, focus } of excerpts) {
    const file = files.get(path);
    const view = views.get(path);
    if (!file || (view ? (view.lines?.some((range) => covers(range, lines)) ?? true) : views.size >= limits.maxFiles))
      continue;
    const whole = estimateTokens(file.text) + FILE_OVERHEAD_TOKENS;
    // Nothing can be spliced into a file that has no outline, or a broken one.
    const isIndivisible = file.definitions.length === 0 || file.errorLine !== undefined;
    if (!view && whole <= Math.min(left, limits.wholeFileTokens * (isIndivisible ? 3 : 1))) {
      views.set(path, { path, editable, file });
      left -= whole;
      continue;
    }
    const imports = view
      ? []
      : importLines(file).filter((range) => estimateRangeTokens(file, range) < Math.min(MAX_IMPORT_TOKENS, left / 5));
    const overhead = view
      ? 0
      : FILE_OVERHEAD_TOKENS +
        (editable ? NEIGHBOUR_TOKENS : 0) +
        (imports[0] ? estimateRangeTokens(file, imports[0]) : 0);
    const range = views.size === 0 ? narrow(file, lines, focus ?? lines[0], left - overhead) : lines;
    const omitted = limits.isTerse && views.size > 0 ? findLongDocstrings(file, range) : [];
    const cost = overhead + estimateRangeTokens(file, range, omitted);
    if (cost > left) continue;
    const shown = merge(file, [...(view?.lines ?? imports), range]);
    views.set(path, { path, editable, file, lines: shown, omitted: [...(view?.omitted ?? []), ...omitted] });
    left -= cost;
  }
  return [...views.values()];
}

/** Neighbours are listed outside the code, since a model that sees `...` in code writes it back. */
export function renderView({ path, editable, file, lines, omitted }: View, mask: (text: string) => string): string {
  const text = mask(file.text);
  const language = /\.(\w+)$/.exec(path)?.[1] ?? '';
  const title = path.replace(/[\r\n]/g, ' ') + (editable ? '' : ' (read-only)');
  if (!lines) return `${title}\n${markdownBlock(text, language)}`;
  const parts = lines.map(
    (range) =>
      `${title} (${describePlace(file, range)})\n${markdownBlock(sliceWithout(text, range, omitted), language)}`,
  );
  const masked = text.split('\n');
  const plain = file.text.split('\n');
  // What stands beside the imports is no neighbour of the suspects.
  const code = lines.filter((range) => file.definitions.some((shown) => overlaps(range, shown.lines)));
  const distance = ([first]: LineRange) =>
    Math.min(...(code.length > 0 ? code : lines).map(([shown]) => Math.abs(shown - first)));
  const hidden = file.definitions.filter(
    (other) =>
      other.kind === 'function' &&
      other.parent?.kind !== 'function' &&
      !lines.some((range) => overlaps(range, other.lines)),
  );
  const neighbours = hidden
    .toSorted((a, b) => distance(a.lines) - distance(b.lines))
    .slice(0, MAX_NEIGHBOURS)
    // A signature is shortened, and a secret in it would no longer be recognised.
    .filter(
      ({ lines: [first, last] }) => plain.slice(first - 1, last).join('') === masked.slice(first - 1, last).join(''),
    )
    .map(({ signature }) => markdownCode(oneLine(signature, 70)));
  if (editable && neighbours.length > 0) {
    const more = hidden.length > neighbours.length ? ` and ${hidden.length - neighbours.length} more` : '';
    parts.push(`Not shown from this file: ${neighbours.join(', ')}${more}.`);
  }
  return parts.join('\n\n');
}

/** Whether the view holds a part of some function, or code outside any, which only a search block can edit. */
export function isFragmentary({ file, lines }: View): boolean {
  return lines !== undefined && (file.definitions.length === 0 || lines.some((range) => cutDefinition(file, range)));
}

function describePlace(file: Outline, range: LineRange): string {
  const cut = cutDefinition(file, range);
  const owner = file.definitions.findLast(({ lines }) => covers(lines, range) && !covers(range, lines));
  const within = cut ? `, only a part of ${cut.name}` : owner ? `, inside ${owner.name}` : '';
  return `lines ${range[0]}-${range[1]} of ${file.text.trimEnd().split('\n').length}${within}`;
}

function cutDefinition({ definitions }: Outline, range: LineRange) {
  const innermost = definitions.findLast(({ lines }) => overlaps(lines, range) && !covers(range, lines));
  const holdsWhole = definitions.some(({ parent, lines }) => parent === innermost && covers(range, lines));
  return innermost?.kind === 'container' || holdsWhole ? undefined : innermost;
}

function importLines({ text, imports, definitions }: Outline): LineRange[] {
  const leading = imports.filter(
    ({ start }) => start < (definitions.find(({ kind }) => kind !== 'value')?.start ?? Infinity),
  );
  const [first, last] = [leading[0], leading.at(-1)];
  return first && last ? [[lineAt(text, first.start), lineAt(text, last.end)]] : [];
}

function narrow(file: Outline, [first, last]: LineRange, focus: number, tokens: number): LineRange {
  const line = Math.min(Math.max(focus, first), last);
  for (let reach = last - first; ; reach = Math.floor(reach * 0.8)) {
    const range: LineRange = [Math.max(first, line - reach), Math.min(last, line + reach)];
    if (reach <= 0 || estimateRangeTokens(file, range) <= tokens) return range;
  }
}

/** Joins ranges that overlap, or have only blank lines between them. */
function merge({ text }: Outline, ranges: LineRange[]): LineRange[] {
  const merged: LineRange[] = [];
  for (const [first, last] of ranges.toSorted(([a], [b]) => a - b)) {
    const previous = merged.at(-1);
    if (previous && sliceLines(text, [previous[1] + 1, first - 1]).trim() === '')
      previous[1] = Math.max(previous[1], last);
    else merged.push([first, last]);
  }
  return merged;
}

function findLongDocstrings({ text, definitions }: Outline, range: LineRange): LineRange[] {
  return definitions
    .filter(({ lines }) => covers(range, lines))
    .flatMap(({ preface }): LineRange[] =>
      preface ? [[lineAt(text, preface.start) + 1, lineAt(text, preface.end)]] : [],
    )
    .filter(([first, last]) => last - first >= LONG_DOCSTRING_LINES);
}

function sliceWithout(text: string, range: LineRange, omitted: LineRange[] = []): string {
  return sliceLines(text, range)
    .split('\n')
    .filter((_, at) => !omitted.some((gap) => covers(gap, [range[0] + at, range[0] + at])))
    .join('\n');
}

function estimateRangeTokens({ text }: Outline, range: LineRange, omitted?: LineRange[]): number {
  return estimateTokens(sliceWithout(text, range, omitted)) + PART_OVERHEAD_TOKENS;
}
