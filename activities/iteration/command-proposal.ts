import path from 'node:path';
import { revertEdits } from '../../adapters/edits/apply-edits.js';
import { type CheckoutImage, editsSince, takeImage, unseenSince } from '../../adapters/edits/checkout-image.js';
import { findCommit, keepAlive } from '../../adapters/git/repository.js';
import { fixerEnvironment } from '../../adapters/process/environment.js';
import { runCommand } from '../../adapters/process/run-command.js';
import { missingTool } from '../../adapters/runners/missing-tool.js';
import type { OpenRun } from '../../adapters/store/open-run.js';
import { type CommandOutcome, describeEnding, succeeded } from '../../core/command-outcome.js';
import type { Edit } from '../../core/edit.js';
import { isProtectedPath } from '../../core/integrity/protected-paths.js';
import type { Prompt } from '../../core/models/model.js';
import { REPORTS_FOLDER } from '../../core/own-files.js';
import { oneLine } from '../../core/plain-text.js';
import type { Attempt } from '../../core/run/record.js';
import { listSome } from '../../core/wording.js';
import { maskOutput } from '../mask-output.js';
import { cancellation } from '../step.js';
import { labelOf, tierOf } from './attempt.js';
import type { Proposal } from './proposal.js';

const GIVE_UP = /^\W*GIVE[ _]UP\W*:\s*(.+)$/m;

export async function commandProposal(
  run: OpenRun,
  attempt: Attempt,
  command: string,
  prompt: Prompt,
): Promise<Proposal> {
  const { repository, request } = run;
  const image = await takeImage(repository);
  await keepAlive(repository, { [`runs/${request.runId}/attempt-${attempt.number}-image`]: image.tree });
  await run.keep(`image-${attempt.tier}-${attempt.number}`, image);

  await run.report('working', `${labelOf(run, attempt)}: running ${command}`);
  const outcome = await runCommand({
    command,
    cwd: request.folder,
    env: {
      ...fixerEnvironment(repository.env),
      SENTINEL_TASK_ID: request.id,
      SENTINEL_ATTEMPT: String(attempt.number),
      SENTINEL_CHECKOUT: repository.root,
    },
    input: `${prompt.system}\n\n${prompt.user}\n`,
    timeoutMs: tierOf(run, attempt.tier).timeoutSeconds * 1000,
    signal: cancellation(),
    pidFile: path.join(run.folder, 'command.pid'),
  });
  const output = await maskOutput(run, outcome);
  await run.publish(`attempt-${attempt.number}-reply.txt`, output);
  if ((await findCommit(repository, 'HEAD')) !== run.record.head) {
    await run.warn('HEAD moved while the fixer ran. Sentinel keeps or restores files only, so check `git log`.');
  }

  const edits = await editsOfCommand(run, image);
  const { ignored, lost } = await unseenSince(repository, image);
  if (lost.length > 0)
    await run.warn(`The fixer removed ${listSome(lost)}. That is another repository, which sentinel cannot restore.`);
  if (edits.length === 0) return withoutEdits({ ...outcome, output }, attempt);
  const lastWords = oneLine(output.trim().split('\n').at(-1) ?? '', 300);
  return { kind: 'edits', edits, areMade: true, reason: lastWords, ignored };
}

/** Everything that has changed since `image`, whoever wrote it. */
export async function editsOfCommand({ repository, request }: OpenRun, image: CheckoutImage): Promise<Edit[]> {
  const isSentinels = (file: string) =>
    file.startsWith(`${REPORTS_FOLDER}/`) || file === request.config.cascade.log_file;
  const collect = async () =>
    (await editsSince(repository, image, isProtectedPath)).filter((edit) => !isSentinels(edit.path));
  const edits = await collect();
  const ignoreRules = edits.filter((edit) => path.posix.basename(edit.path) === '.gitignore');
  if (ignoreRules.length === 0) return edits;
  // New ignore rules could hide other edits. They are protected anyway, so they go first.
  await revertEdits(repository, ignoreRules);
  return [...ignoreRules, ...(await collect())];
}

function withoutEdits(outcome: CommandOutcome, { tier }: Attempt): Proposal {
  const tool = missingTool(outcome);
  if (tool) return { kind: 'unavailable', why: `${tool} was not found. Check ${tier}.command.` };
  const reason = GIVE_UP.exec(outcome.output)?.[1];
  if (reason) return { kind: 'gave_up', why: oneLine(reason, 300) };
  const ending = succeeded(outcome) ? '' : `${describeEnding(outcome.ending)} and `;
  return { kind: 'unusable', why: `the command ${ending}changed nothing` };
}
