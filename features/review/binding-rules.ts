import path from 'node:path';
import { readFileAt } from '../../platform/git/blobs.js';
import type { Repository } from '../../platform/git/repository.js';
import type { Base } from '../checkout/index.js';
import { createFileReader, type FileReader } from './backlog/user-files.js';

interface Work {
  repository: Repository;
  /** The user's own checkout. */
  origin: Repository;
  request: { isPinned?: boolean; base: Base };
  record: { tree: string };
}

/** Reads the rules and ledgers that bind a run. An agent that works in the user's checkout cannot edit them away. */
export function openBindingRules({ request, record, repository, origin }: Work): FileReader {
  const fromDisk = createFileReader(origin.root);
  if (!request.isPinned || repository.root !== origin.root) return fromDisk;
  const blobIn = (tree: string, file: string) => readFileAt(repository, tree, path.posix.normalize(file));
  // A file that git ignores is in neither snapshot.
  return async (file) =>
    (await blobIn(request.base.rev, file)) ?? ((await blobIn(record.tree, file)) ? undefined : fromDisk(file));
}
