import { UserError } from '../../platform/errors.js';
import { askGit } from '../../platform/git/git.js';
import { currentBranch, emptyTree, findCommit, isAncestor, type Repository } from '../../platform/git/repository.js';
import { diffTrees } from '../../platform/git/trees.js';
import type { Base } from './base.js';
import type { Bookmark, CheckoutState } from './checkout-state.js';

export interface BaseQuery {
  repository: Repository;
  state: CheckoutState;
  /** The value of `--base`. */
  flag?: string;
  /** Set for a caller that has no such flag, as a hook has none. */
  isFlagless?: boolean;
  taskIds: string[];
  /** The working directory, as a snapshot. */
  tree: string;
  isOwnFile: (file: string) => boolean;
}

/** How many commits that only tick a box or edit the config are looked past. */
const MOST_IDLE_COMMITS = 20;

/** Finds where the task's change begins, so that committed work counts too. */
export async function findBase(query: BaseQuery): Promise<Base> {
  const { repository, state, flag } = query;
  if (flag !== undefined) return { rev: await resolveFlag(repository, flag), source: 'flag' };

  const head = await findCommit(repository, 'HEAD');
  const remembered = await rememberedBase(query, head);
  // A start with no work after it was recorded too late to tell where the work began.
  if (remembered && (remembered.source !== 'task_start' || (await hasWorkSince(query, remembered.rev))))
    return remembered;
  if (!head) return { rev: await emptyTree(repository), source: 'empty' };
  const committed = state.scanned?.head === head ? undefined : await findCommittedPass(query);
  if (committed) return { rev: committed, source: 'last_verified' };
  // Once the uncommitted work is discarded, what is left to judge is a commit whose own tree has never passed.
  const { scanned } = state;
  if (scanned && (await stillHolds(repository, scanned, head)) && (await hasWorkSince(query, scanned.rev)))
    return { rev: scanned.rev, source: 'earlier_run' };
  if (state.verified && (await isAncestor(repository, state.verified, head))) {
    return { rev: state.verified, source: 'last_verified' };
  }
  const mergeBase = await findMergeBase(query, head);
  return mergeBase ? { rev: mergeBase, source: 'merge_base' } : lastCommitBeforeWork(query, head);
}

/** The commit that was made by hand of work that passed while it was uncommitted. */
async function findCommittedPass(query: BaseQuery): Promise<string | undefined> {
  const { repository, state } = query;
  const { passedTree: tree, scanned } = state;
  if (!tree || !scanned?.head || (await askGit(repository, ['cat-file', '-e', tree])) === undefined) return undefined;
  const since = await askGit(repository, ['rev-list', '--first-parent', '--reverse', `${scanned.head}..HEAD`]);
  for (const commit of since?.split('\n').filter(Boolean).slice(0, MOST_IDLE_COMMITS) ?? []) {
    if (!(await hasWorkSince({ ...query, tree }, commit))) return commit;
  }
  return undefined;
}

async function resolveFlag(repository: Repository, flag: string): Promise<string> {
  const tree = () => askGit(repository, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${flag}^{tree}`]);
  const rev = (await findCommit(repository, flag)) ?? (await tree());
  if (rev) return rev;
  await refuseShallowClone({ repository }, `--base ${flag}`);
  throw new UserError(`--base ${flag}: this repository has no such commit.`);
}

/** Of several tasks' bases the oldest is taken, which covers the work of all. */
async function rememberedBase(
  { repository, state, taskIds }: BaseQuery,
  head: string | undefined,
): Promise<Base | undefined> {
  const isOlder = async (one: Bookmark, other: Bookmark) =>
    !one.head || (other.head !== undefined && one.rev !== other.rev && (await precedes(repository, one, other)));
  let oldest: (Bookmark & Pick<Base, 'source'>) | undefined;
  for (const id of taskIds) {
    const source = Object.hasOwn(state.unfinished, id) ? 'earlier_run' : 'task_start';
    const bookmarks = source === 'earlier_run' ? state.unfinished : state.starts;
    const bookmark = Object.hasOwn(bookmarks, id) ? bookmarks[id] : undefined;
    if (!bookmark || bookmark.rev === oldest?.rev || !(await stillHolds(repository, bookmark, head))) continue;
    if (!oldest || (await isOlder(bookmark, oldest))) oldest = { ...bookmark, source };
  }
  return oldest && { rev: oldest.rev, source: oldest.source };
}

async function precedes(repository: Repository, one: Bookmark, other: Bookmark): Promise<boolean> {
  const resolveBookmark = async ({ rev, head = rev }: Bookmark) => (await findCommit(repository, rev)) ?? head;
  return isAncestor(repository, await resolveBookmark(one), await resolveBookmark(other));
}

/** A switch of branch leaves a bookmark behind. An amended commit does not, as long as the base is still below HEAD. */
async function stillHolds(repository: Repository, bookmark: Bookmark, head: string | undefined): Promise<boolean> {
  if (bookmark.rev === head) return true;
  if ((await askGit(repository, ['cat-file', '-e', bookmark.rev])) === undefined) return false;
  const anchor = (await findCommit(repository, bookmark.rev)) ?? bookmark.head;
  return anchor === undefined || (head !== undefined && isAncestor(repository, anchor, head));
}

async function findMergeBase(query: BaseQuery, head: string): Promise<string | undefined> {
  const { repository } = query;
  const [branch, remoteDefault, configured] = await Promise.all([
    currentBranch(repository),
    askGit(repository, ['symbolic-ref', '--quiet', '--short', 'refs/remotes/origin/HEAD']),
    askGit(repository, ['config', 'init.defaultBranch']),
  ]);
  for (const name of new Set([remoteDefault?.replace(/^origin\//, ''), configured, 'main', 'master'])) {
    if (name === undefined) continue;
    if (name === branch) return undefined;
    for (const ref of [`refs/heads/${name}`, `refs/remotes/origin/${name}`]) {
      const mergeBase = await askGit(repository, ['merge-base', ref, head]);
      // A detached HEAD on the default branch, as in CI, is not another branch.
      if (mergeBase) return branch === undefined && mergeBase === head ? undefined : mergeBase;
      if (await findCommit(repository, ref)) await refuseShallowClone(query, `the commit where HEAD left ${name}`);
    }
  }
  return undefined;
}

async function hasWorkSince({ repository, tree, isOwnFile }: BaseQuery, rev: string): Promise<boolean> {
  return (await diffTrees(repository, rev, tree)).some(({ path }) => !isOwnFile(path));
}

async function lastCommitBeforeWork(query: BaseQuery, head: string): Promise<Base> {
  const { repository } = query;
  let commit = head;
  for (let step = 0; step < MOST_IDLE_COMMITS; step++) {
    if (await hasWorkSince(query, commit)) break;
    const parent = await findCommit(repository, `${commit}^`);
    if (!parent) await refuseShallowClone(query, 'the commit before HEAD');
    if (!parent) return { rev: await emptyTree(repository), source: 'empty' };
    commit = parent;
  }
  return { rev: commit, source: commit === head ? 'head' : 'parent' };
}

/** Below a shallow clone's first commit lies history that cannot be seen, not an empty project. */
async function refuseShallowClone(query: Pick<BaseQuery, 'repository' | 'isFlagless'>, wanted: string) {
  const { repository, isFlagless } = query;
  if ((await askGit(repository, ['rev-parse', '--is-shallow-repository'])) !== 'true') return;
  throw new UserError(
    `This shallow clone lacks ${wanted}, so the change has no base. Run \`git fetch --unshallow\` (in GitHub Actions, check out with \`fetch-depth: 0\`)${isFlagless ? '' : ', or name a base with --base'}.`,
  );
}
