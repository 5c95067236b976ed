import { UserError } from '../../../platform/errors.js';
import { readBlob } from '../../../platform/git/blobs.js';
import { type Edit, type FileState, isChange } from '../../../platform/git/edit.js';
import { readState } from '../../../platform/git/edits/file-state.js';
import { readText, resolveEditable, stateWithText } from '../../../platform/git/edits/text-edits.js';
import type { ModelReply } from '../../../platform/models/model.js';
import { listSome } from '../../../platform/text/wording.js';
import type { Attempt } from '../attempt.js';
import type { Repair } from '../repair.js';
import { readRepairReply } from '../replies/read-reply.js';
import { recallAnswer } from './ask-model.js';
import { hashBytes, type PreparedPrompt } from './prepare.js';
import type { Proposal } from './proposal.js';
import { keepVouchedEdits } from './vouched-edits.js';

export async function modelProposal(run: Repair, attempt: Attempt, prepared: PreparedPrompt): Promise<Proposal> {
  const answer = await recallAnswer(run, attempt, 'repair');
  if (!answer) throw new UserError(`Attempt ${attempt.number} has no answer from its model.`);
  if ('problem' in answer) {
    attempt.promptTooLong = answer.kind === 'too_long';
    return {
      kind: answer.kind === 'timeout' || answer.kind === 'too_long' ? 'unusable' : 'unavailable',
      why: answer.problem,
    };
  }
  await run.publish(`attempt-${attempt.number}-reply.txt`, run.masker.mask(answer.reply.text));
  try {
    return await readProposal(run, attempt, answer.reply, prepared);
  } catch (error) {
    if (error instanceof UserError) return { kind: 'refused', why: error.message };
    throw error;
  }
}

async function readProposal(
  run: Repair,
  attempt: Attempt,
  reply: ModelReply,
  prepared: PreparedPrompt,
): Promise<Proposal> {
  const { repository, masker } = run;
  // Each file is read once, so that an edit rests on the very bytes that it replaces.
  const states = new Map<string, FileState | null>();
  const open = async (name: string) => {
    const file = await resolveEditable(repository, name);
    if (!states.has(file)) states.set(file, await readState(repository, file));
    return { file, state: states.get(file) ?? null };
  };
  const read = async (name: string) => {
    const { file, state } = await open(name);
    return (await readText(repository, file, state))?.text ?? null;
  };

  const wish = await readRepairReply({ reply, shown: prepared.shown, read, masker });
  if (wish.kind === 'unusable') {
    attempt.isEcho = wish.isEcho;
    return { kind: 'unusable', why: wish.problem };
  }
  if (wish.kind === 'gave_up') return { kind: 'gave_up', why: wish.reason };
  if (wish.kind === 'show') {
    attempt.requested = wish.paths;
    return { kind: 'unusable', why: `it asked to see ${listSome(wish.paths)}` };
  }
  const edits = new Map<string, Edit>();
  for (const { path, text } of wish.files) {
    const { file, state } = await open(path);
    const hashNow = state && hashBytes(await readBlob(repository, state.blob));
    if (Object.hasOwn(prepared.seen, file) && prepared.seen[file] !== hashNow) {
      return { kind: 'unusable', why: `${file} changed while the model was working, so nothing was applied` };
    }
    edits.set(file, { path: file, before: state, after: await stateWithText(repository, file, state, text) });
  }
  const trim = (allowed: Edit[]) => keepVouchedEdits(run, attempt, allowed, prepared);
  const reason = attempt.rewrites
    ? `Wrote ${attempt.rewrites} afresh from the task, its documentation and its tests.`
    : wish.reason;
  return { kind: 'edits', edits: [...edits.values()].filter(isChange), reason, trim };
}
