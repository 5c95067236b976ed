import type { OutlineSyntax } from '../../../ecosystems/common/syntax/language.js';
import { indentAt, shiftLine } from '../../../platform/text/indentation.js';
import {
  covers,
  type Definition,
  type LineRange,
  type Outline,
  overlaps,
  sliceSpan,
  type Span,
} from '../../retrieval/index.js';
import { type Replacement, replaceSpans } from '../replace-spans.js';
import { isExample } from './examples.js';
import { exportEdits, importEdits } from './splice-imports.js';
import { UnusableReply } from './unusable.js';

interface Splice {
  block: Outline;
  file: Outline;
  syntax?: OutlineSyntax;
  /** The lines of the file that the model saw; all of them when left out. */
  shown?: LineRange[];
  /** The one function that it was asked for. */
  asked?: LineRange;
}

/** Puts each definition of `block` in the place of its namesake in `file`, adds the new ones, and keeps all else. */
export function spliceDefinitions(splice: Splice): string {
  const edits = [
    ...importEdits(splice.block, splice.file),
    ...exportEdits(splice.block, splice.file),
    ...definitionEdits(splice, undefined, undefined),
  ];
  const text = replaceSpans(splice.file.text, edits);
  if (text === undefined) throw new UnusableReply('The reply gives two versions of the same code.');
  return text;
}

function definitionEdits(
  splice: Splice,
  holder: Definition | undefined,
  target: Definition | undefined,
): Replacement[] {
  const { block, file } = splice;
  const given = block.definitions.filter(({ parent }) => parent === holder);
  const taken = new Set<Definition>();
  const pairs = given.map((definition) => {
    const namesake = findNamesake(splice, definition, target, taken);
    if (namesake) taken.add(namesake);
    return { definition, namesake };
  });
  return pairs.flatMap(({ definition, namesake }, at): Replacement[] => {
    if (namesake) {
      const isPartial = definition.kind === 'container' && lacksMembers(splice, definition, namesake);
      return isPartial ? definitionEdits(splice, definition, namesake) : [replacement(splice, definition, namesake)];
    }
    if (isExample(block, definition)) return [];
    const isNeighbour = (other: (typeof pairs)[number]) =>
      other.namesake && belongsBeside(block, definition, other.namesake);
    const next = pairs.slice(at).find(isNeighbour)?.namesake;
    const previous = pairs.slice(0, at).findLast(isNeighbour)?.namesake;
    if (next && !previous) return [insertion(splice, definition, next, 'before')];
    const siblings = file.definitions.filter(({ parent }) => parent === target);
    const last = previous ?? siblings.findLast(({ name }) => !/^(?:exports|tests?)$/.test(name));
    if (last) return [insertion(splice, definition, last, 'after')];
    const end = file.text.trimEnd().length;
    return [{ start: end, end, text: `\n\n${moved(block, definition, '')}` }];
  });
}

function findNamesake(
  { file, shown, asked }: Splice,
  definition: Definition,
  target: Definition | undefined,
  taken: Set<Definition>,
): Definition | undefined {
  const isAlike = (other: Definition) =>
    other.kind === definition.kind || ![other.kind, definition.kind].includes('container');
  const namesakes = file.definitions
    .filter(
      (other) =>
        other.name === definition.name && isAlike(other) && !taken.has(other) && (!target || other.parent === target),
    )
    .filter((other) => definition.kind === 'function' || other.parent === target || definition.parent);
  // A method often comes without its class. Each of these narrows the choice, if it leaves any.
  const preferences: ((other: Definition) => boolean)[] = [
    (other) => asked !== undefined && covers(other.lines, asked),
    (other) => other.signature === definition.signature,
    (other) => shown?.some((range) => overlaps(range, other.lines)) ?? true,
    (other) => other.qualifiedName === definition.qualifiedName,
    (other) => other.signature.split(',').length === definition.signature.split(',').length,
  ];
  const [first, ...others] = preferences.reduce(
    (left, prefers) => (left.some(prefers) ? left.filter(prefers) : left),
    namesakes,
  );
  if (others.some(({ parent }) => parent !== first?.parent)) {
    throw new UnusableReply(`The file has several definitions of ${definition.name}. Write it inside its class.`);
  }
  return first;
}

function lacksMembers({ block, file, shown }: Splice, container: Definition, namesake: Definition): boolean {
  const given = block.definitions.filter(({ parent }) => parent === container);
  const members = file.definitions.filter(({ parent }) => parent === namesake);
  const wasSeen = shown?.some((range) => covers(range, namesake.lines)) ?? true;
  const countIn = (list: Definition[], name: string) => list.filter((member) => member.name === name).length;
  return members.length > 0 && (!wasSeen || members.some(({ name }) => countIn(given, name) < countIn(members, name)));
}

/** Models drop documentation, decorators and `export` when they repeat a function, so those stay unless given anew. */
function replacement(
  { block, file, syntax, shown = [] }: Splice,
  definition: Definition,
  old: Definition,
): Replacement {
  const seen = shown.filter((range) => overlaps(range, old.lines));
  const length = ({ lines: [first, last] }: Definition) => last - first;
  if (seen.length > 0 && !seen.some((range) => covers(range, old.lines)) && length(definition) < length(old) / 2) {
    throw new UnusableReply(
      `Only a part of ${old.name} was shown, so it cannot be replaced. Use a SEARCH/REPLACE block.`,
    );
  }
  const indent = indentAt(file.text, old.bareStart);
  const part = (start: number, end: number) => moved(block, { start, end }, indent, definition.bareStart);
  const comment = part(definition.start, definition.adornedStart);
  const oldComment = file.text.slice(old.start, old.adornedStart);
  // Where indentation ends a function, a remark at the margin may stand for the rest of it.
  const remark = length(definition) < length(old) ? REMARK_AFTER.exec(block.text.slice(definition.end))?.[0] : '';
  const bare = part(definition.bareStart, definition.end + (remark?.length ?? 0));
  const text =
    (comment && comment.startsWith(oldComment.slice(0, 3)) ? comment : oldComment) +
    (part(definition.adornedStart, definition.bareStart) || file.text.slice(old.adornedStart, old.bareStart)) +
    (syntax?.fitToMethod?.(bare, file.text.slice(old.bareStart, old.end)) ?? bare);
  return { start: old.start, end: old.end, text };
}

const REMARK_AFTER = /^\n+(?:# .*|\.\.\.)(?=\n|$)/;

function insertion(
  { block, file }: Splice,
  definition: Definition,
  beside: Definition,
  side: 'before' | 'after',
): Replacement {
  const indent = indentAt(file.text, beside.bareStart);
  const gap = (indent === '' && file.text.includes('\n\n\n') ? '\n\n\n' : '\n\n') + indent;
  const code = moved(block, definition, indent);
  const comma = beside.parent?.kind === 'value' ? ',' : '';
  const at = side === 'before' ? beside.start : beside.end;
  return { start: at, end: at, text: side === 'before' ? code + comma + gap : comma + gap + code };
}

/** A new function that came beside a lone method joins its class only if it is written, or called, as a method. */
function belongsBeside(block: Outline, definition: Definition, neighbour: Definition): boolean {
  if (definition.parent || !neighbour.parent) return true;
  const isMethod = block.text.includes(`.${definition.name}(`) || /\b(?:self|cls)\b/.test(definition.signature);
  return definition.kind === 'function' && (isMethod || indentAt(block.text, definition.bareStart) !== '');
}

/** A part of the block, with its later lines moved to `indent` from the depth that the block has at `anchor`. */
function moved(block: Outline, span: Span, indent: string, anchor = span.start): string {
  const from = indentAt(block.text, anchor);
  const lines = sliceSpan(block, span).split('\n');
  const isOpenEnd = (line: string, at: number) => at === lines.length - 1 && line === from;
  return lines
    .map((line, at) => (at === 0 ? line : isOpenEnd(line, at) ? indent : shiftLine(line, from, indent)))
    .join('\n');
}
