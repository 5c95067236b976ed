// A model that is tired of copying writes a comment, or dots, where code was. The shape shows it, whatever the words.
import { diffArrays } from 'diff';
import { isComment } from '../../../ecosystems/common/syntax/nodes.js';
import { parseSource } from '../../../ecosystems/parse.js';
import { measureLikeness } from './likeness.js';

interface Line {
  text: string;
  kind: 'blank' | 'remark' | 'code';
}

/** Lines of the old text, and those that the new text has in their place. */
interface Gap {
  old: Line[];
  now: Line[];
}

/** For a file with no grammar. */
const REMARK = /^\s*(?:#|\/\/|--|<!--|\/\*)\s/;
const DOTS = /^\s*[[(]?(?:\.\.\.|…)[\])]?[;,]?\s*(?:(?:#|\/\/).*)?$/;
/** A comment that a tool reads starts with a key or a mark, and not with a sentence. */
const DIRECTIVE = /^\s*(?:#!|\/\/[a-z]+:|(?:#|\/\/+|\/\*+)\s*(?:[@<+]|-\*-|[a-z]+_\w+:))/;
const SAME_LINE_LIKENESS = 0.6;
const MOST_LINE_EDITS = 2000;

/**
 * Puts back the code that `after` replaces with nothing but a remark, and leaves out remarks that come with no change.
 * If the reply does nothing else, the removal is its point, and stays.
 */
export async function keepElidedCode(path: string, before: string, after: string): Promise<string> {
  if (before.trim() === '') return after;
  const gaps = alignLines(await classifyLines(path, before), await classifyLines(path, after));
  const isElision = ({ old, now }: Gap) =>
    now.some(({ kind }) => kind === 'remark') && !hasCode(now) && !isCommentedOut({ old, now });
  const changesCode = (gap: Gap) => spellCode(gap.old) !== spellCode(gap.now);
  const isMoreThanRemoval = gaps.some((gap) => changesCode(gap) && !isElision(gap));
  return gaps
    .flatMap((gap) => (isElision(gap) && (isMoreThanRemoval || !hasCode(gap.old)) ? gap.old : gap.now))
    .map(({ text }) => text)
    .join('\n');
}

function alignLines(before: Line[], after: Line[]): Gap[] {
  const parts = diffArrays(before, after, {
    comparator: (one, other) => one.text === other.text,
    maxEditLength: MOST_LINE_EDITS,
  });
  if (!parts) return [{ old: before, now: after }];
  const gaps: Gap[] = [];
  let open: Gap = { old: [], now: [] };
  for (const { value, added, removed } of parts) {
    // A blank line that both happen to have is no anchor.
    const isAnchor = !added && !removed && value.some(({ kind }) => kind !== 'blank');
    if (isAnchor) {
      gaps.push(...splitAtEditedLines(open), { old: value.map(settle), now: value.map(settle) });
      open = { old: [], now: [] };
    } else {
      if (!added) open.old.push(...value);
      if (!removed) open.now.push(...value);
    }
  }
  return [...gaps, ...splitAtEditedLines(open)];
}

/** A line that stays is nobody's remark. */
function settle({ text }: Line): Line {
  return { text, kind: 'blank' };
}

/** Where each new line of code is an edit of an old one, what lies between them is judged apart. A rewrite is not split. */
function splitAtEditedLines({ old, now }: Gap): Gap[] {
  const gaps: Gap[] = [];
  let [oldAt, nowAt] = [0, 0];
  for (const [at, line] of now.entries()) {
    if (line.kind !== 'code') continue;
    const likenesses = old.map((other, index) =>
      index >= oldAt && other.kind === 'code' ? measureLikeness(other.text, line.text) : 0,
    );
    const best = Math.max(0, ...likenesses);
    if (best < SAME_LINE_LIKENESS) return [{ old, now }];
    const twin = likenesses.indexOf(best);
    gaps.push(
      { old: old.slice(oldAt, twin), now: now.slice(nowAt, at) },
      { old: old.slice(twin, twin + 1), now: [line] },
    );
    [oldAt, nowAt] = [twin + 1, at + 1];
  }
  return [...gaps, { old: old.slice(oldAt), now: now.slice(nowAt) }];
}

function isCommentedOut({ old, now }: Gap): boolean {
  const code = old.filter(({ kind }) => kind === 'code');
  return code.length > 0 && code.every((line) => now.some(({ text }) => text.includes(line.text.trim())));
}

function hasCode(lines: Line[]): boolean {
  return lines.some(({ kind }) => kind === 'code');
}

function spellCode(lines: Line[]): string {
  return lines.flatMap(({ kind, text }) => (kind === 'code' ? text : [])).join('\n');
}

/** Whether the two differ only in their comments. A comment to a tool may well be a repair. */
export async function isSameCode(path: string, before: string, after: string): Promise<boolean> {
  // Only the space that a comment leaves is dropped. Any other may lie inside a string.
  const spell = async (text: string) => {
    const code = ((await blankComments(path, text, (comment) => !DIRECTIVE.test(comment))) ?? text).split('\n');
    return text
      .split('\n')
      .flatMap((line, at) => (line === code[at] ? line : code[at]?.trimEnd() || []))
      .join('\n');
  };
  return (await spell(before)) === (await spell(after));
}

/** Undefined for a file with no grammar. */
async function blankComments(path: string, text: string, isChosen = (_comment: string) => true) {
  const root = (await parseSource(path, text))?.root;
  if (!root) return undefined;
  let code = text;
  for (const comment of root.findAll({ rule: { regex: String.raw`^(?:#|//|/\*)` } }).filter(isComment)) {
    const { start, end } = comment.range();
    if (isChosen(comment.text()))
      code = code.slice(0, start.index) + comment.text().replace(/[^\n]/g, ' ') + code.slice(end.index);
  }
  return code;
}

async function classifyLines(path: string, text: string): Promise<Line[]> {
  const codeLines = (await blankComments(path, text))?.split('\n');
  return text.split('\n').map((line, at) => {
    if (DIRECTIVE.test(line)) return { text: line, kind: 'code' };
    const isRemark = DOTS.test(line) || (codeLines ? codeLines[at]?.trim() === '' : REMARK.test(line));
    return { text: line, kind: line.trim() === '' ? 'blank' : isRemark ? 'remark' : 'code' };
  });
}
