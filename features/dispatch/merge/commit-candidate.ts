import { realpath } from 'node:fs/promises';
import path from 'node:path';
import { readBlob, writeBlob } from '../../../platform/git/blobs.js';
import { git } from '../../../platform/git/git.js';
import { commitTree } from '../../../platform/git/repository.js';
import { listTree, overlayTree } from '../../../platform/git/trees.js';
import { decodeText, encodeText } from '../../../platform/text/encoding.js';
import { oneLine } from '../../../platform/text/plain-text.js';
import { listSome } from '../../../platform/text/wording.js';
import { parseTasks, tickTasks } from '../../plan/index.js';
import { type TaskNote, withNotes } from '../../radius/index.js';
import { writeTaskTrailer } from '../onto.js';
import type { MergeSite } from '../sites.js';
import { uncommittedAmong } from './fast-forward.js';
import type { Candidate } from './stage.js';

/** A batch becomes one merge commit, so that every commit on the branch's own line is one that the gates saw. */
export async function commitCandidate(
  run: MergeSite,
  { head, tree, units }: Candidate,
  isOverride: boolean,
): Promise<string> {
  const { origin, request } = run;
  const children = await Promise.all(units.map(({ unit }) => run.openSubmitter(unit)));
  const tasks = children.flatMap((child) => child?.request.child?.assignment.tasks ?? []);
  const marks = request.dispatch?.isOnto ? tasks.map(({ id, title }) => writeTaskTrailer(id, title)) : undefined;
  const ticked = await withTicks(
    run,
    tree,
    units.flatMap(({ taskIds }) => taskIds),
    request.config.cascade.auto_update_tasks ? await collectNotes(run, units) : [],
    marks,
  );
  if (!marks && ticked === (await git(origin, ['rev-parse', `${head}^{tree}`]))) return head;
  const [only] = units.length === 1 ? units : [];
  const subject = only
    ? await git(origin, ['log', '-1', '--no-show-signature', '--format=%B', only.commit])
    : `Promote ${oneLine(listSome(units.map(({ id }) => id)))}`;
  const trailers = [
    `Sentinel-Run: ${request.runId}`,
    ...(marks ?? []),
    ...(isOverride ? ['Sentinel-Override: approved although it did not pass'] : []),
  ];
  const parents = [head, ...(only ? [] : units.map(({ commit }) => commit))];
  return commitTree(origin, { tree: ticked, parents, message: `${subject.trim()}\n\n${trailers.join('\n')}` });
}

export async function collectNotes(run: MergeSite, units: Candidate['units']): Promise<TaskNote[]> {
  const children = await Promise.all(units.map(({ unit }) => run.openSubmitter(unit)));
  return children.flatMap((child) => child?.record.reach?.breakNotes ?? []);
}

/**
 * Ticks and notes go into the commit when the task file is committed and unedited. Otherwise they stay in the checkout.
 * `marks` are the tasks' trailers under `--onto`, where the user's edits are in nobody's way.
 */
async function withTicks(
  { origin, request }: MergeSite,
  tree: string,
  keys: string[],
  notes: TaskNote[],
  marks: string[] | undefined,
): Promise<string> {
  const target = request.taskFile && (await realpath(request.taskFile).catch(() => undefined));
  const entry =
    target && (await listTree(origin, tree)).find((each) => each.path === path.relative(origin.root, target));
  if (!entry || (!marks && (await uncommittedAmong(origin, [entry.path])).length > 0)) return tree;
  const saved = decodeText(await readBlob(origin, entry.blob));
  if (!saved) return tree;
  // Another branch may give the same id to another task.
  const same =
    marks && parseTasks(saved.text).tasks.filter(({ key, title }) => marks.includes(writeTaskTrailer(key, title)));
  const { text } = withNotes({ ...saved, text: tickTasks(saved.text, same?.map(({ key }) => key) ?? keys) }, notes);
  const input = encodeText({ ...saved, text });
  const blob = await writeBlob(origin, input);
  return overlayTree(origin, tree, [{ path: entry.path, before: entry, after: { mode: entry.mode, blob } }], 'after');
}
