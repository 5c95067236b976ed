import { UserError } from '../../core/errors.js';
import { oneLine } from '../../core/plain-text.js';
import type { ShownSource } from '../../core/prompts/outline.js';
import { applyHunk, isFoundIn } from '../../core/replies/apply-hunk.js';
import { withoutPathComment } from '../../core/replies/block-path.js';
import { findElision } from '../../core/replies/elision.js';
import { restoreLineEndings, withLineFeeds } from '../../core/replies/line-endings.js';
import type { Proposal } from '../../core/replies/proposals.js';
import { UnusableReply } from '../../core/replies/unusable.js';
import { masksIn } from '../../core/secrets.js';
import type { SourceText } from '../../core/source.js';
import { isTestPath } from '../../core/test-paths.js';
import { applyCode, countNamesakes, syntaxProblem } from './apply-code.js';
import { outlineOf } from './outline.js';

/** A file's current text, or null when there is none. Throws a `UserError` for a path that may not be used. */
export type ReadFile = (path: string) => Promise<string | null>;

/** The new text of each file that the proposals change. Throws an `UnusableReply` when one of them cannot be applied. */
export async function applyProposals(
  proposals: Proposal[],
  shown: ShownSource[],
  read: ReadFile,
): Promise<SourceText[]> {
  const drafts = new Map<string, { original: string; text: string }>();
  for (const [index, proposal] of proposals.entries()) {
    const path = proposal.isGuess ? await findTarget(proposal, shown, read) : proposal.path;
    if (!path) continue;
    const original = drafts.get(path)?.original ?? (await read(path)) ?? '';
    const text = drafts.get(path)?.text ?? withLineFeeds(original);
    const source = shown.find((other) => other.path === path);
    try {
      drafts.set(path, {
        original,
        text: await apply(proposal, { path, text }, `Block ${index + 1} (${path})`, source),
      });
    } catch (error) {
      // An edit to a test would be dropped anyway, and the rest is judged without it.
      const isDropped = isTestPath(path) && proposals.some((other) => other.path !== proposal.path);
      if (!(error instanceof UnusableReply && isDropped)) throw error;
    }
  }
  const files: SourceText[] = [];
  for (const [path, { original, text }] of drafts) {
    const restored = restoreLineEndings(text, original);
    if (restored === original) continue;
    await checkResult(path, restored, original);
    files.push({ path, text: restored });
  }
  if (drafts.size > 0 && files.length === 0)
    throw new UnusableReply('The reply repeats the code as it is, and changes nothing.');
  return files;
}

async function apply(
  proposal: Proposal,
  { path, text }: SourceText,
  label: string,
  shown?: ShownSource,
): Promise<string> {
  const lines = proposal.kind === 'hunk' ? proposal.hunk.replace : withoutPathComment(proposal.lines, path, text);
  const elision = findElision(lines, text);
  if (elision) throw new UnusableReply(`${label} leaves code out, with "${oneLine(elision, 80)}". Write every line.`);
  // With nothing to search for and no place named, a block is plain code, which may well be the whole file.
  if (
    proposal.kind === 'code' ||
    (proposal.hunk.search.length === 0 &&
      proposal.hunk.line === undefined &&
      (await countNamesakes(path, text, lines.join('\n'))) > 0)
  ) {
    return applyCode(path, text, `${lines.join('\n')}\n`, shown);
  }
  if (text === '' && proposal.hunk.search.join('').trim() !== '')
    throw new UnusableReply(`${label}: there is no such file.`);
  return applyHunk(text, proposal.hunk, label, shown?.lines);
}

/** The one shown file that a block with no stated path fits best. */
async function findTarget(proposal: Proposal, shown: ShownSource[], read: ReadFile): Promise<string | undefined> {
  const editable = shown.filter((source) => source.editable).map(({ path }) => path);
  const fits: { path: string; fit: number }[] = [];
  for (const { path } of shown) {
    const text = withLineFeeds(await readIfAllowed(read, path));
    const fit =
      proposal.kind === 'hunk'
        ? Number(isFoundIn(text, proposal.hunk))
        : await countNamesakes(path, text, proposal.lines.join('\n'));
    if (fit > 0)
      fits.push({ path, fit: fit + (editable.includes(path) ? 0.5 : 0) + (path === proposal.path ? 0.25 : 0) });
  }
  const [best, second] = fits.sort((a, b) => b.fit - a.fit);
  if (best && best.fit === second?.fit) {
    throw new UnusableReply(`A block has no path, and fits both ${best.path} and ${second.path}.`);
  }
  // A model that repeats a test without naming it is quoting.
  if (best) return editable.includes(best.path) ? best.path : undefined;
  const only = proposal.path ?? (editable.length === 1 ? editable[0] : undefined);
  if (proposal.kind === 'hunk') {
    if (!only)
      throw new UnusableReply(
        `A block has no path, and no file has its lines: "${oneLine(proposal.hunk.search.join(' '), 120)}"`,
      );
    return only;
  }
  return only && editable.includes(only) && (await addsDefinitions(only, proposal.lines)) ? only : undefined;
}

/** Tells a missing function from an example of use. */
async function addsDefinitions(path: string, lines: string[]): Promise<boolean> {
  const block = await outlineOf(path, lines.join('\n'));
  if (!block || block.errorLine !== undefined) return false;
  return block.definitions.some(({ kind, name }) => kind !== 'value' && !/^(?:test|main$)/i.test(name));
}

async function checkResult(path: string, text: string, original: string): Promise<void> {
  const [stray] = masksIn(text).filter((mask) => !original.includes(mask));
  if (stray) throw new UnusableReply(`${stray} in ${path} stands for no known value. Copy masks exactly.`);
  const outline = isTestPath(path) ? undefined : await outlineOf(path, text);
  // A file that did not parse before may use syntax that the grammar lacks.
  if (outline?.errorLine !== undefined && (await outlineOf(path, original))?.errorLine === undefined)
    throw syntaxProblem(path, outline);
}

async function readIfAllowed(read: ReadFile, path: string): Promise<string> {
  try {
    return (await read(path)) ?? '';
  } catch (error) {
    if (error instanceof UserError) return '';
    throw error;
  }
}
