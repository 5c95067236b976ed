import { type Definition, identifiersIn, isLocal, type Outline, sliceSpan, type Span } from '../../retrieval/index.js';
import { referencesIn } from '../prompts/references.js';

/**
 * Whether a block of code is meant to replace the file, rather than some definitions in it. When in doubt it is not:
 * splicing loses nothing.
 */
export function isWholeFile(block: Outline, file: Outline, wasShownWhole: boolean): boolean {
  const isMost = isMostOf(block.text, file.text);
  // The outline of a file that does not parse says little.
  if (file.errorLine !== undefined && wasShownWhole && isMost && startsAlike(block, file)) return true;
  const [ours, theirs] = [namedParts(block), namedParts(file)];
  if (lacksUsedImports(block, file)) return false;
  if (theirs.length === 0) return isMost;
  const lost = theirs.filter((old) => !ours.some(({ qualifiedName }) => qualifiedName === old.qualifiedName));
  if (!wasShownWhole && (lost.length > 0 || !isMost)) return false;
  const used = referencesIn(block.text);
  if (lost.some(({ name }) => used.has(name) && !ours.some((other) => other.name === name))) return false;

  const functions = ours.filter(isFunction);
  const repeated = functions.filter((definition) => file.text.includes(sliceSpan(block, definition)));
  const isMoreThanOnePart = functions.length > 1 || block.imports.length + block.statements.length > 0;
  const addsImport = block.imports.some((span) => !file.text.includes(sliceSpan(block, span)));
  // With every function and import as it was, the point of the reply can only be what it leaves out.
  const onlyRemoves = !lost.some(isFunction) && repeated.length === functions.length && !addsImport;
  if (!keepsStatements(block, file)) return onlyRemoves && isMoreThanOnePart;
  if (lost.length === 0) {
    const hasNothingElse = file.imports.length === 0 && commentLines(file).every((line) => block.text.includes(line));
    return isMoreThanOnePart || hasNothingElse || (onlyRemoves && file.imports.length > 0);
  }
  const removed = lost.filter((old) => !ours.some((other) => isRenamed(block, other, file, old)));
  if (removed.length === 0) return true;
  // Models leave out a file's own tests, having been told not to touch them.
  if (removed.some(({ name }) => /^tests?$/.test(name))) return false;
  // Nobody repeats an unchanged function unless they are writing out the file.
  if (functions.length > 1 && repeated.length > 0) return removed.length < functions.length;
  // The only function under a new name, with everything around it repeated.
  return (
    theirs.filter(isFunction).length === 1 && lost.every(isFunction) && ours.length === theirs.length && ours.length > 1
  );
}

/** A short file may shrink freely. A longer one that loses half its lines was not written out in full. */
export function isMostOf(code: string, original: string): boolean {
  const count = (text: string) => text.split('\n').filter((line) => line.trim() !== '').length;
  return count(original) <= 3 || count(code) > count(original) / 2;
}

function namedParts({ definitions }: Outline): Definition[] {
  return definitions.filter((definition) => !isLocal(definition));
}

function startsAlike(block: Outline, file: Outline): boolean {
  const [first] = namedParts(file);
  const hasFirst = !first || block.definitions.some(({ name }) => name === first.name);
  return hasFirst && (file.imports.length === 0 || block.imports.length > 0);
}

function isFunction({ kind }: Definition): boolean {
  return kind === 'function';
}

function isRenamed(block: Outline, definition: Definition, file: Outline, old: Definition): boolean {
  const isNew = !file.definitions.some(({ name }) => name === definition.name);
  const [code, oldCode] = [
    block.text.slice(definition.bareStart, definition.end),
    file.text.slice(old.bareStart, old.end),
  ];
  return isNew && code.replaceAll(definition.name, old.name) === oldCode;
}

function lacksUsedImports(block: Outline, file: Outline): boolean {
  const used = referencesIn(block.text);
  const names = file.imports.flatMap((span) => [...identifiersIn(sliceSpan(file, span))]);
  // Every Go or Java file needs its package line, which no code mentions.
  return block.imports.length === 0 && names.some((name) => used.has(name) || name === 'package');
}

/** A statement may be changed, but not left out. */
function keepsStatements(block: Outline, file: Outline): boolean {
  const opening = (outline: Outline, span: Span) => /^\w*/.exec(sliceSpan(outline, span))?.[0];
  const openings = new Set(block.statements.map((span) => opening(block, span)));
  return file.statements.every((span) => openings.has(opening(file, span)));
}

function commentLines({ text }: Outline): string[] {
  return text.match(/^(?:#|\/\/|\/\*).*/gm) ?? [];
}
