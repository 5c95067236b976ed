import { findSecretLines, readDotenvFiles } from '../adapters/checks/find-secret-lines.js';
import type { OpenRun } from '../adapters/store/open-run.js';
import { type CommandOutcome, succeeded } from '../core/command-outcome.js';
import { hasRandomWord } from '../core/secrets.js';

const MOST_FILES = 200;

/**
 * A command's output without its secrets, the project's own among them. Searching all of the source takes time, so
 * that is for the first failure, whose output goes to models and agents. Otherwise the changed files are searched.
 */
export async function maskOutput(run: OpenRun, outcome: CommandOutcome): Promise<string> {
  const { request, record, repository, masker } = run;
  for (const variables of await readDotenvFiles([repository.root, request.folder])) masker.learnFrom(variables);
  if (hasRandomWord(outcome.output)) {
    const isThorough = !succeeded(outcome) && !record.isSearchedForSecrets;
    const files = isThorough ? [] : (record.scan?.files ?? []).slice(0, MOST_FILES);
    // The masker learns as it reads.
    if (isThorough || files.length > 0) masker.mask(await findSecretLines(repository, files));
    record.isSearchedForSecrets ||= isThorough;
  }
  return masker.mask(outcome.output);
}
