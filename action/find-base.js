// Finds the commit that a pull request is measured from. Of the event it reads commit ids, and no text.
import { execFileSync } from 'node:child_process';

const git = (...args) => execFileSync('git', args, { encoding: 'utf8', stdio: 'pipe' }).trim();

export function findBase(eventName, event) {
  const { base, head } = readCommits(eventName, event);
  const checkedOut = git('rev-parse', 'HEAD');
  // A shallow clone hides the parents from every command but this one.
  const [header] = git('cat-file', 'commit', 'HEAD').split('\n\n');
  const parents = [...header.matchAll(/^parent (\w+)$/gm)].map(([, id]) => id);

  // GitHub's trial merge. Its first parent is the base branch as it is now, which the event's base may lag behind.
  if (parents[1] === head) {
    if (!hasCommit(parents[0])) fetchCommits('fetch-depth: 2', '--depth=2', checkedOut);
    return parents[0];
  }
  if (checkedOut !== head) throw new Error(`The checkout, ${checkedOut}, is neither the pull request nor its merge.`);
  if (git('rev-parse', '--is-shallow-repository') === 'true') fetchCommits('fetch-depth: 0', '--unshallow', base, head);
  else if (!hasCommit(base)) fetchCommits('fetch-depth: 0', '--quiet', base);
  return git('merge-base', base, head);
}

function readCommits(eventName, { pull_request: request, merge_group: group }) {
  if (eventName === 'pull_request') return { base: request.base.sha, head: request.head.sha };
  if (eventName === 'merge_group') return { base: group.base_sha, head: group.head_sha };
  throw new Error(
    `This action runs on pull_request and merge_group, not on ${eventName}. It runs the pull request's code, which must not get the repository's secrets.`,
  );
}

function hasCommit(id) {
  try {
    return git('cat-file', '-t', id) === 'commit';
  } catch {
    return false;
  }
}

function fetchCommits(setting, flag, ...ids) {
  try {
    git('fetch', '--no-tags', '--no-recurse-submodules', flag, 'origin', ...ids);
  } catch (error) {
    throw new Error(`The clone lacks the base, and could not fetch it. Check out with ${setting}.\n${error.stderr}`);
  }
}
