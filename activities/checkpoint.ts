import { commitPaths, withdrawCommit } from '../adapters/git/commit.js';
import { emptyTree, findCommit } from '../adapters/git/repository.js';
import { diffTrees, overlayTree } from '../adapters/git/trees.js';
import type { OpenRun } from '../adapters/store/open-run.js';
import { isBlocking } from '../core/blocking.js';
import { UserError } from '../core/errors.js';
import { oneLine } from '../core/plain-text.js';
import { repairEdits } from '../core/run/record.js';
import { judgedTasks } from '../core/run/shares.js';
import { listSome } from '../core/wording.js';
import { editsSince } from './checkout.js';

/** Commits the verified work, if every task of the run has passed. Other tasks' work stays uncommitted. */
export async function checkpoint(run: OpenRun): Promise<'withheld' | 'altered' | 'committed' | 'nothing to commit'> {
  const { request, record, repository } = run;
  const obstacle = findObstacle(run) ?? (await findEntangledRepair(run));
  if (obstacle) {
    record.checkpoint = { commit: null, reason: obstacle };
    await run.warn(`No checkpoint: ${obstacle}.`);
    return 'withheld';
  }
  const theirs = new Set(leftToOthers(run).filter((file) => !isRepaired(run, file)));
  const { tree, edits: late } = await editsSince(run, record.treeAfterGates ?? record.tree);
  const unseen = late.map(({ path }) => path).filter((file) => !theirs.has(file));
  if (unseen.length > 0) throw new UserError(`No checkpoint: ${listSome(unseen)} changed after the gates ran.`);

  const head = await findCommit(repository, 'HEAD');
  const from = head ?? (await emptyTree(repository));
  // What the gates left behind was never scanned, so only what was judged goes in, along with the notes and the plan.
  const judged = new Set((await diffTrees(repository, from, record.tree)).map(({ path }) => path));
  const files = (await diffTrees(repository, from, tree))
    .map(({ path }) => path)
    .filter(
      (file) =>
        (judged.has(file) || run.isOwnFile(file)) && !theirs.has(file) && file !== request.config.cascade.log_file,
    );
  const tasks = request.tasks.map(({ id }) => `- ${oneLine(id)}`).join('\n');
  const message = `Checkpoint ${oneLine(request.id)}\n\nVerified by sentinel run ${request.runId}:\n${tasks}`;
  const commit = files.length > 0 ? await commitPaths(repository, files, message) : (head ?? null);
  if (commit && commit !== head) {
    const altered = await alteredByHooks(run, { from, tree, files, commit });
    if (altered.length > 0) {
      await withdrawCommit(repository, commit, head);
      await run.warn(
        `A git hook changed ${listSome(altered)}, so the commit was withdrawn and the work is checked again.`,
      );
      return 'altered';
    }
  }
  // On a repeat the commit is there already.
  const isNew = commit !== (record.head ?? null);
  record.checkpoint = isNew ? { commit } : { commit: null, reason: 'everything is committed already' };
  await run.report('good', `Checkpoint: ${isNew ? `committed ${commit?.slice(0, 8)}` : record.checkpoint.reason}`);
  return isNew ? 'committed' : 'nothing to commit';
}

/** A pre-commit hook, such as a formatter, can put into the commit what the gates never saw. */
async function alteredByHooks(
  { repository, isOwnFile }: OpenRun,
  { from, tree, files, commit }: { from: string; tree: string; files: string[]; commit: string },
): Promise<string[]> {
  const meant = (await diffTrees(repository, from, tree)).filter(({ path }) => files.includes(path));
  const differences = await diffTrees(repository, await overlayTree(repository, from, meant, 'after'), commit);
  return differences.map(({ path }) => path).filter((file) => !isOwnFile(file));
}

/** The pass rests on the whole repair, and a file that also holds another task's edits cannot be committed in part. */
async function findEntangledRepair(run: OpenRun): Promise<string | undefined> {
  const { record, repository } = run;
  const repaired = leftToOthers(run).filter((file) => isRepaired(run, file));
  if (repaired.length === 0) return undefined;
  const uncommitted = await diffTrees(repository, record.head ?? (await emptyTree(repository)), record.taskTree);
  const files = repaired.filter((file) => uncommitted.some(({ path }) => path === file));
  return files.length > 0 ? `the repair shares ${listSome(files)} with another task's unverified work` : undefined;
}

function leftToOthers({ record }: OpenRun): string[] {
  return record.scan?.leftToOthers.map(({ file }) => file) ?? [];
}

function isRepaired({ record }: OpenRun, file: string): boolean {
  return repairEdits(record).some(({ path }) => path === file);
}

function findObstacle({ request, record }: OpenRun): string | undefined {
  if (record.scan?.findings.some(isBlocking)) return 'a task has blocking findings';
  const judged = new Set(judgedTasks(request, record.scan).map(({ id }) => id));
  const unverified = request.tasks.map(({ id }) => id).filter((id) => !judged.has(id));
  return unverified.length > 0 ? `${listSome(unverified)} has not been verified` : undefined;
}
