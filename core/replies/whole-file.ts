import { identifiersIn, textOf, type Definition, type Outline, type Span } from '../prompts/outline.js';

/**
 * Whether a block of code is meant to replace the file, rather than some definitions in it. When in doubt it is not:
 * splicing loses nothing.
 */
export function isWholeFile(block: Outline, file: Outline, wasShownWhole: boolean): boolean {
  // The outline of a file that does not parse says little.
  if (file.errorLine !== undefined && wasShownWhole && isMostOf(block.text, file.text) && startsAlike(block, file))
    return true;
  const [ours, theirs] = [namedParts(block), namedParts(file)];
  const names = new Set(ours.map(({ qualifiedName }) => qualifiedName));
  const lost = theirs.filter(({ qualifiedName }) => !names.has(qualifiedName));
  const lostImports = missingFrom(block, file, file.imports);
  const lostStatements = missingFrom(block, file, file.statements);
  const isOnlyDefinitions = block.imports.length + block.statements.length === 0;
  if (lost.length + lostImports.length + lostStatements.length === 0) {
    const losesComments = isOnlyDefinitions && commentLines(file).some((line) => !block.text.includes(line));
    return !losesComments && (theirs.length > 0 || isMostOf(block.text, file.text));
  }
  if (!wasShownWhole && !(lost.length === 0 && isMostOf(block.text, file.text))) return false;
  if (theirs.length === 0 && ours.length === 0) return isMostOf(block.text, file.text);

  const stillUsed = identifiersIn(block.text.replace(/(?:#|\/\/) .*/g, ''));
  const defined = new Set(ours.map(({ name }) => name));
  const imported = block.imports.length > 0 ? [] : lostImports.flatMap((text) => [...identifiersIn(text)]);
  const needed = [...lost.map(({ name }) => name), ...imported.filter((name) => !/^(?:as|type|from)$/.test(name))];
  if (needed.some((name) => stillUsed.has(name) && !defined.has(name))) return false;
  if (lostStatements.length > missingFrom(file, block, block.statements).length) {
    return lost.length === 0 && changesNoDefinition(block, file) && (ours.length > 1 || !isOnlyDefinitions);
  }
  if (lost.length === 0) return !isOnlyDefinitions || ours.length > 1;
  // Nobody repeats an unchanged function unless they are writing out the file.
  const functions = ours.filter(({ kind }) => kind === 'function');
  const repeats = functions.some((definition) => file.text.includes(textOf(block, definition)));
  const renames = ours.length >= theirs.length && !isOnlyDefinitions;
  return renames || (repeats && functions.length > 1 && lost.length < ours.length);
}

/** A short file may shrink freely. A longer one that loses half its lines was not written out in full. */
export function isMostOf(code: string, original: string): boolean {
  const count = (text: string) => text.split('\n').filter((line) => line.trim() !== '').length;
  return count(original) <= 3 || count(code) > count(original) / 2;
}

/** What is local to a function comes and goes with it. */
export function namedParts({ definitions }: Outline): Definition[] {
  const isLocal = ({ parent }: Definition): boolean =>
    parent !== undefined && (parent.kind === 'function' || isLocal(parent));
  return definitions.filter((definition) => !isLocal(definition));
}

function startsAlike(block: Outline, file: Outline): boolean {
  const [first] = namedParts(file);
  const hasFirst = !first || block.definitions.some(({ name }) => name === first.name);
  return hasFirst && (file.imports.length === 0 || block.imports.length > 0);
}

function changesNoDefinition(block: Outline, file: Outline): boolean {
  return block.definitions.every((definition) => file.text.includes(textOf(block, definition)));
}

function missingFrom(outline: Outline, source: Outline, spans: Span[]): string[] {
  return spans.map((span) => textOf(source, span)).filter((text) => !outline.text.includes(text));
}

function commentLines({ text }: Outline): string[] {
  return text.match(/^(?:#|\/\/|\/\*).*/gm) ?? [];
}
