// The run behind `verify`. As at a stop, nothing that the agent has edited changes the terms on which it is judged.
import { json } from 'node:stream/consumers';
import { digestValue, listSessionConfigs } from '../../features/agents/index.js';
import { UserError } from '../../platform/errors.js';
import { openRepository, type Repository } from '../../platform/git/repository.js';
import type { Project } from '../project.js';
import { attend, type AttendOptions, reportDisabled } from '../runs/attend.js';
import { findWorkplace, type Workplace } from '../runs/commands.js';
import { draftRun } from '../runs/request.js';
import { resolveSubject, type SubjectOptions } from '../runs/subject.js';
import { planVerification } from '../runs/verification.js';
import { loadCommittedConfig, type SessionStart, withConfig } from './session-start.js';

const NOT_COMMITTED =
  "The committed config applies, not the working tree's. To change it, a person commits it and starts this server again.";

/** The server gives the session's start on stdin. */
export async function gateSession(options: AttendOptions & SubjectOptions): Promise<number> {
  const start = (await json(process.stdin)) as SessionStart;
  const project = await chooseProject(await openRepository(process.cwd(), process.env), start);
  if (!project.agentsEnabled) return reportDisabled(project, options);
  const subject = await resolveSubject(project, options);
  const [claimed, deferrable] = [new Set(start.claimedFiles), new Set(start.deferrableFiles)];
  subject.otherTasks = subject.otherTasks.map(({ id, files }) => ({
    id,
    files: files.filter((file) => claimed.has(file)),
  }));
  subject.deferredFiles = subject.deferredFiles.filter((file) => deferrable.has(file));
  const workplace = keepCommands(start.workplace, await findWorkplace(project));
  const { request, record } = await draftRun(project, subject, { agent: {}, workplace });
  const pinned = { ...request, knownFailures: start.knownFailures, isPinned: true, pinnedTree: start.tree };
  return attend(project, options, planVerification({ request: pinned, record }));
}

/** A server can be started again in mid-session. So an uncommitted config holds only if the hooks saw a session begin on it. */
async function chooseProject(repository: Repository, { head, loaded }: SessionStart): Promise<Project> {
  const committed = head
    ? await loadCommittedConfig(repository, head).catch((error: unknown) => {
        // A broken one gives way, or no change could ever mend it.
        if (!(error instanceof UserError)) throw error;
      })
    : undefined;
  if (!committed) return withConfig(repository, loaded);
  const vouched = [committed.config, ...(await listSessionConfigs(repository))].map((config) => digestValue(config));
  if (vouched.includes(digestValue(loaded.config))) return withConfig(repository, loaded);
  return withConfig(repository, { ...committed, warnings: [...committed.warnings, NOT_COMMITTED] });
}

/** The agent may add a gate, but may not take one away. */
function keepCommands(before: Workplace, now: Workplace): Workplace {
  return before.folder === now.folder ? { ...now, detected: { ...now.detected, ...before.detected } } : now;
}
