import { isCredentialsFile, isExampleFile } from '../secrets/files.js';
import { git } from './git.js';
import { emptyTree, findCommit, type Repository } from './repository.js';
import { diffTrees, overlayTree } from './trees.js';

/**
 * Keeps trees safe from garbage collection, by names under `refs/sentinel/`. `git push --mirror` sends every ref, so a
 * ref never leads to an uncommitted file of secrets. The whole tree is then held by the ref's log, which is not sent.
 * Giving HEAD's id as `head` lets git's answer be shared with later steps.
 */
export async function keepAlive(repository: Repository, trees: Record<string, string>, head = 'HEAD'): Promise<void> {
  const cleaned = new Map<string, string>();
  for (const tree of new Set(Object.values(trees))) cleaned.set(tree, await dropSecretFiles(repository, head, tree));
  const update = (entries: [string, string][], ...flags: string[]) => {
    const input = entries.map(([name, tree]) => `update ${sentinelRef(name)} ${tree}\n`).join('');
    return git(repository, ['update-ref', ...flags, '--stdin'], { input });
  };
  const entries = Object.entries(trees);
  const secret = entries.filter(([, tree]) => cleaned.get(tree) !== tree);
  if (secret.length > 0) await update(secret, '--create-reflog');
  await update(entries.map(([name, tree]) => [name, cleaned.get(tree) ?? tree]));
}

export function sentinelRef(name: string): string {
  return `refs/sentinel/${name}`;
}

async function dropSecretFiles(repository: Repository, head: string, rev: string): Promise<string> {
  const edits = await diffTrees(repository, head, rev).catch(async () =>
    diffTrees(repository, await emptyTree(repository), rev),
  );
  const secret = edits.filter(({ path, after }) => after && isCredentialsFile(path) && !isExampleFile(path));
  if (secret.length === 0 || (await findCommit(repository, rev))) return rev;
  return overlayTree(repository, rev, secret, 'before');
}
