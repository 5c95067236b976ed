import { isTestPath } from '../../../ecosystems/test-paths.js';
import type { SourceText } from '../../../platform/files/source.js';
import { masksIn } from '../../../platform/secrets/masker.js';
import { restoreLineEndings, withLineFeeds } from '../../../platform/text/line-endings.js';

import { readOutline, type ShownSource } from '../../retrieval/index.js';
import { applyCode, countNamesakes, syntaxProblem } from './apply-code.js';
import { applyHunk } from './apply-hunk.js';
import { withoutPathComment } from './block-path.js';

import { findTarget, isInventedPath, type ReadFile } from './find-target.js';
import { isSameCode, keepElidedCode } from './keep-elided.js';
import type { Proposal } from './proposals.js';
import { EchoedReply, UnusableReply } from './unusable.js';

/** The new text of each file that the proposals change. Throws an `UnusableReply` when one of them cannot be applied. */
export async function applyProposals(
  proposals: Proposal[],
  shown: ShownSource[],
  read: ReadFile,
): Promise<SourceText[]> {
  const drafts = new Map<string, { original: string; text: string }>();
  for (const [index, proposal] of proposals.entries()) {
    const isDoubtful = proposal.isGuess || (proposals.length === 1 && (await isInventedPath(proposal, shown, read)));
    const path = isDoubtful ? await findTarget(proposal, shown, read) : proposal.path;
    if (!path) continue;
    const original = drafts.get(path)?.original ?? (await read(path)) ?? '';
    const text = drafts.get(path)?.text ?? withLineFeeds(original);
    const source = shown.find((other) => other.path === path);
    try {
      const applied = await apply(proposal, { path, text }, `Block ${index + 1} (${path})`, source);
      // "The original was: ..." after a correction is a quotation.
      const isQuotation = proposal.kind === 'code' && applied === withLineFeeds(original);
      drafts.set(path, { original, text: isQuotation ? text : applied });
    } catch (error) {
      // An edit to a test would be dropped anyway, and the rest is judged without it.
      const isDropped = isTestPath(path) && proposals.some((other) => other.path !== proposal.path);
      if (!(error instanceof UnusableReply && isDropped)) throw error;
    }
  }
  const files: SourceText[] = [];
  for (const [path, { original, text }] of drafts) {
    const before = withLineFeeds(original);
    const after = await keepElidedCode(path, before, text);
    const restored = restoreLineEndings(after, original);
    if (restored === original || (original !== '' && (await isSameCode(path, before, withLineFeeds(restored)))))
      continue;
    await checkResult(path, restored, original);
    files.push({ path, text: restored });
  }
  if (drafts.size > 0 && files.length === 0)
    throw new EchoedReply('The reply repeats the code as it is, and changes nothing.');
  return files;
}

async function apply(
  proposal: Proposal,
  { path, text }: SourceText,
  label: string,
  shown?: ShownSource,
): Promise<string> {
  const lines = proposal.kind === 'hunk' ? proposal.hunk.replace : withoutPathComment(proposal.lines, path, text);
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

async function checkResult(path: string, text: string, original: string): Promise<void> {
  const [stray] = masksIn(text).filter((mask) => !original.includes(mask));
  if (stray) throw new UnusableReply(`${stray} in ${path} stands for no known value. Copy masks exactly.`);
  const outline = isTestPath(path) ? undefined : await readOutline(path, text);
  // A file that did not parse before may use syntax that the grammar lacks.
  if (outline?.errorLine !== undefined && (await readOutline(path, original))?.errorLine === undefined)
    throw syntaxProblem(path, outline);
}
