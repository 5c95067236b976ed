import type { SourceText } from '../../../platform/files/source.js';
import type { ModelReply } from '../../../platform/models/model.js';
import { masksIn, type Masker } from '../../../platform/secrets/masker.js';
import type { ShownSource } from '../../retrieval/index.js';
import { applyProposals } from './apply-proposals.js';
import { splitReply } from './blocks.js';
import { placeCorrectedLines } from './corrected-lines.js';
import { readIfAllowed, type ReadFile } from './find-target.js';
import { proposalsIn } from './proposals.js';
import { explanationIn, reasonForGivingUp, requestedPaths, whyIncomplete } from './prose.js';
import { EchoedReply, UnusableReply } from './unusable.js';

export interface RepairReplyInput {
  reply: ModelReply;
  shown: ShownSource[];
  read: ReadFile;
  masker: Masker;
}

export type RepairReply =
  | { kind: 'edits'; files: SourceText[]; reason: string }
  | { kind: 'gave_up'; reason: string }
  | { kind: 'show'; paths: string[] }
  | { kind: 'unusable'; problem: string; isEcho?: boolean };

/** Works out what a reply asks for, in whatever form it came. Writes nothing. A refusal by `read` is passed on. */
export async function readRepairReply({ reply, shown, read, masker }: RepairReplyInput): Promise<RepairReply> {
  const known = shown.map(({ path }) => path);
  const split = splitReply(reply.text);
  const incomplete = whyIncomplete(reply);
  if (incomplete) return { kind: 'unusable', problem: incomplete };

  let isEcho = false;
  let problem =
    'The reply holds no edit. Give the path of a file, and under it each changed function, whole, in a fenced block.';
  try {
    // Masking the sources again teaches this masker the values behind the prompt's masks.
    if (masksIn(reply.text).length > 0) for (const path of known) masker.mask(await readIfAllowed(read, path));
    const proposals = proposalsIn(splitReply(masker.unmask(reply.text)), known);
    const files = await applyProposals(await placeCorrectedLines(proposals, shown, read), shown, read);
    if (files.length > 0) return { kind: 'edits', files, reason: masker.mask(explanationIn(split.prose, known)) };
  } catch (error) {
    if (!(error instanceof UnusableReply)) throw error;
    problem = masker.mask(error.message);
    isEcho = error instanceof EchoedReply;
  }

  const words = [...split.prose, ...split.blocks.flatMap(({ lines }) => (lines.length === 1 ? lines : []))].join('\n');
  const paths = requestedPaths(words, known);
  if (paths.length > 0) return { kind: 'show', paths };
  const reason = reasonForGivingUp(words);
  return reason
    ? { kind: 'gave_up', reason: masker.mask(reason) }
    : { kind: 'unusable', problem, ...(isEcho && { isEcho }) };
}
