import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { simpleGit } from 'simple-git';
import { messageOf, UserError } from '../../core/errors.js';
import type { Repository } from '../../core/run/request.js';
import { exists } from '../files/files.js';
import { git, joinFields, withoutRepositoryVariables } from './git.js';
import { findCommit } from './repository.js';
import { withTemporaryIndex } from './snapshot.js';

const LOCK_WAIT_MS = 5000;
const POLL_MS = 100;

/** Takes back a commit that sentinel has just made. The files and the index stay as they are. */
export async function withdrawCommit(
  repository: Repository,
  commit: string,
  earlier: string | undefined,
): Promise<void> {
  const update = earlier
    ? ['-m', 'sentinel: withdraw the checkpoint', 'HEAD', earlier, commit]
    : ['-d', 'HEAD', commit];
  await git(repository, ['update-ref', ...update]);
}

/** Commits just these files, as the user would: with their identity, signing and hooks. Other staged work stays staged. */
export async function commitPaths(repository: Repository, files: string[], message: string): Promise<string> {
  const env = withoutRepositoryVariables(repository.env);
  const porcelain = simpleGit({ baseDir: repository.root, allowEnvironment: Object.keys(env) }).env(env);
  await awaitIndex(repository);
  const earlier = await findCommit(repository, 'HEAD');
  try {
    await git(repository, ['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], {
      input: joinFields(files),
    });
    await withTemporaryIndex(async (list) => {
      await writeFile(list, joinFields(files.map((file) => `:(literal)${file}`)));
      await porcelain.raw([
        'commit',
        '--only',
        `--message=${message}`,
        `--pathspec-from-file=${list}`,
        '--pathspec-file-nul',
      ]);
    });
  } catch (error) {
    throw new UserError(`The work passed, but git could not commit it: ${messageOf(error).trim()}`);
  }
  const commit = await findCommit(repository, 'HEAD');
  // A hook that refuses in silence looks like success to simple-git.
  if (!commit || commit === earlier) throw new UserError('The work passed, but a git hook refused the commit.');
  return commit;
}

/** An editor's git holds the index for a moment now and then. A lock that stays is not sentinel's to remove. */
async function awaitIndex({ gitDir }: Repository): Promise<void> {
  const lock = path.join(gitDir, 'index.lock');
  for (const deadline = Date.now() + LOCK_WAIT_MS; await exists(lock); await sleep(POLL_MS)) {
    if (Date.now() < deadline) continue;
    throw new UserError(
      `The work passed, but another git process holds ${lock}. If none is running, delete that file.`,
    );
  }
}
