import { findLanguage } from '../../../ecosystems/languages.js';
import { matchIndentStyle } from '../../../platform/text/indentation.js';
import { identifiersIn, type Outline, readOutline, type ShownSource } from '../../retrieval/index.js';
import { keepHeads } from './keep-heads.js';
import { spliceDefinitions } from './splice.js';
import { UnusableReply } from './unusable.js';
import { isMostOf, isWholeFile } from './whole-file.js';

/** Applies a block of plain code: the whole file, or some of its definitions. */
export async function applyCode(path: string, text: string, given: string, shown?: ShownSource): Promise<string> {
  if (text.trim() === '') return given;
  const wasShownWhole = shown !== undefined && shown.lines === undefined;
  const file = await readOutline(path, text);
  const block = file && (await outlineBlock(path, matchIndentStyle(given, text), file));
  if (!file || !block) {
    if (!shown?.lines && isMostOf(given, text)) return given;
    throw new UnusableReply(`The block holds only a part of ${path}. Give the whole file, or a SEARCH/REPLACE block.`);
  }
  if (block.errorLine !== undefined && file.errorLine === undefined) throw syntaxProblem(path, block);
  if (!block.isWrapped && !shown?.target && isWholeFile(block, file, wasShownWhole)) return keepHeads(file, block);
  if (block.definitions.length + block.imports.length === 0) {
    throw new UnusableReply(
      `The block for ${path} holds loose lines. Give each changed function from its first line to its last.`,
    );
  }
  const syntax = findLanguage(path)?.outline;
  const spliced = spliceDefinitions({ block, file, syntax, shown: shown?.lines, asked: shown?.target });
  return keepHeads(file, (await readOutline(path, spliced)) ?? { ...file, text: spliced, definitions: [] });
}

/** How many of the block's functions and classes the file defines too. */
export async function countNamesakes(path: string, text: string, code: string): Promise<number> {
  const file = await readOutline(path, text);
  const block = file && (await outlineBlock(path, code, file));
  const names = new Set(file?.definitions.map(({ name }) => name));
  return (
    block?.definitions.filter(
      ({ name, kind }) => names.has(name) && (kind !== 'value' || block.statements.length === 0),
    ).length ?? 0
  );
}

export function syntaxProblem(path: string, { text, errorLine = 1 }: Outline): UnusableReply {
  const line = text.split('\n')[errorLine - 1]?.trim().slice(0, 120);
  return new UnusableReply(`The new code for ${path} has a syntax error at or after "${line}".`);
}

/** A method on its own may parse only inside a class, whose outline is then dropped. */
export async function outlineBlock(
  path: string,
  code: string,
  file: Outline,
): Promise<(Outline & { isWrapped?: true }) | undefined> {
  const plain = await readOutline(path, code);
  if (plain?.errorLine === undefined && plain?.definitions.length !== 0) return plain;
  const members = new Set(file.definitions.map(({ name }) => name));
  if (![...identifiersIn(code)].some((name) => members.has(name))) return plain;
  for (const [open, close] of findLanguage(path)?.outline.memberWrappers ?? []) {
    const wrapped = await readOutline(path, `${open}\n${code}\n${close}`);
    const definitions = wrapped?.errorLine === undefined ? (wrapped?.definitions.slice(1) ?? []) : [];
    if (!wrapped || !definitions.some(({ kind }) => kind === 'function')) continue;
    for (const definition of definitions)
      if (definition.parent === wrapped.definitions[0]) definition.parent = undefined;
    return { ...wrapped, definitions, statements: [], isWrapped: true };
  }
  return plain;
}
