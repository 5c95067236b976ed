import path from 'node:path';
import { fixerEnvironment } from '../../../ecosystems/environment.js';
import { type Edit, SUBMODULE_MODE } from '../../../platform/git/edit.js';
import { toExactForm } from '../../../platform/git/edits/stored-form.js';
import type { Repository } from '../../../platform/git/repository.js';
import { diffTrees } from '../../../platform/git/trees.js';
import type { Prompt } from '../../../platform/models/model.js';
import { type CommandOutcome, describeEnding, succeeded } from '../../../platform/process/command-outcome.js';
import { stopRecordedGroup } from '../../../platform/process/process-group.js';
import { runCommand } from '../../../platform/process/run-command.js';
import { oneLine } from '../../../platform/text/plain-text.js';
import { coverMatcher, findSideCheckout, listIgnored, repointPaths, takeSnapshot } from '../../checkout/index.js';
import { missingTool } from '../../gates/index.js';
import { TAIL_FILE } from '../../journal/index.js';
import type { Attempt } from '../attempt.js';
import type { Repair } from '../repair.js';
import { labelAttempt, requireTier, saveProposal } from './bookkeeping.js';
import type { Proposal } from './proposal.js';

const GIVE_UP = /^\W*GIVE[ _]UP\W*:\s*(.+)$/m;

/** Runs a command fixer in the side checkout, so that nothing it does reaches the user's files. */
export async function commandProposal(
  run: Repair,
  attempt: Attempt,
  command: string,
  prompt: Prompt,
): Promise<Proposal> {
  const { repository, request, record } = run;
  const side = await run.layOutAside(record.tree);
  const ignoredBefore = await listIgnored(side);
  await run.keep('fixing', attempt.number);
  await run.report('working', `${labelAttempt(run, attempt)}: running ${command}`);
  const aside = (text: string) => repointPaths(text, repository, side);
  const outcome = await runCommand({
    command: aside(command),
    cwd: aside(request.folder),
    env: {
      ...fixerEnvironment(side.env),
      SENTINEL_TASK_ID: request.id,
      SENTINEL_ATTEMPT: String(attempt.number),
      SENTINEL_CHECKOUT: repository.root,
    },
    input: aside(`${prompt.system}\n\n${prompt.user}\n`),
    timeoutMs: requireTier(run, attempt.tier).timeoutSeconds * 1000,
    signal: run.signal,
    pidFile: path.join(run.folder, 'command.pid'),
    tailFile: path.join(run.folder, TAIL_FILE),
  });
  const output = await run.maskOutput(outcome);
  await run.publish(`attempt-${attempt.number}-reply.txt`, output);

  const edits = await readCommandEdits(run, side, ignoredBefore);
  await run.keep('fixing', null);
  if (edits.length === 0) return withoutEdits({ ...outcome, output }, attempt);
  const wasIgnored = coverMatcher(ignoredBefore);
  const ignored = (await listIgnored(side)).filter((entry) => !wasIgnored(entry.replace(/\/$/, '')));
  return { kind: 'edits', edits, reason: oneLine(output.trim().split('\n').at(-1) ?? '', 300), ignored };
}

/** Saves what a command fixer had written when it was interrupted, under the attempt's ref plus `suffix`. */
export async function saveInterruptedEdits(run: Repair, attempt: Attempt, suffix = ''): Promise<void> {
  if ((await run.recall<number>('fixing')) !== attempt.number) return;
  await stopRecordedGroup(path.join(run.folder, 'command.pid'));
  const side = await findSideCheckout(run.repository, run.home, run.request.runId);
  if (side)
    await saveProposal(run, attempt, await readCommandEdits(run, side, await listIgnored(run.repository)), suffix);
  await run.keep('fixing', null);
}

/** A change to the ignore rules can uncover the copies of the user's private files, which are nobody's edits. */
async function readCommandEdits({ repository, record }: Repair, side: Repository, ignored: string[]): Promise<Edit[]> {
  const wasIgnored = coverMatcher(ignored);
  const edits = await diffTrees(side, record.tree, await takeSnapshot(side));
  const isEdit = ({ path: file, before, after }: Edit) =>
    ![before?.mode, after?.mode].includes(SUBMODULE_MODE) && (before !== null || !wasIgnored(file));
  return toExactForm(repository, edits.filter(isEdit));
}

function withoutEdits(outcome: CommandOutcome, { tier }: Attempt): Proposal {
  const tool = missingTool(outcome);
  if (tool) return { kind: 'unavailable', why: `${tool} was not found. Check ${tier}.command.` };
  const reason = GIVE_UP.exec(outcome.output)?.[1];
  if (reason) return { kind: 'gave_up', why: oneLine(reason, 300) };
  const ending = succeeded(outcome) ? '' : `${describeEnding(outcome.ending)} and `;
  return { kind: 'unusable', why: `the command ${ending}changed nothing` };
}
