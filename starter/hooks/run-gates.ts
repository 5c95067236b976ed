import path from 'node:path';
import type { Terms } from '../../features/agents/index.js';
import { type Base, readCheckoutState } from '../../features/checkout/index.js';
import type { Manifest } from '../../features/report/index.js';
import { UserError } from '../../platform/errors.js';
import { notify } from '../output.js';
import type { Project } from '../project.js';
import { followRun } from '../runs/follow.js';
import { launchRun } from '../runs/launch.js';
import { type Draft, draftRun } from '../runs/request.js';
import { resolveSubject, type Subject } from '../runs/subject.js';
import { planVerification } from '../runs/verification.js';
import { withRuntime } from '../runtime/index.js';
import type { HookCall } from './call.js';
import { pinnedProject } from './pin.js';

/** As `sentinel gate` does, but on the pinned terms. At the deadline it cancels the run and throws. */
export async function runGates(call: HookCall, base: Base, terms: Terms): Promise<Manifest> {
  const { repository, signal } = call;
  const project = pinnedProject(repository, terms);
  const draft = await draftPinnedRun(call, project, base, terms);
  return withRuntime(notify, async (runtime) => {
    signal.throwIfAborted();
    const { run, isAttached } = await launchRun(runtime, project.home, planVerification(draft));
    const until = async () => {
      if (signal.aborted && !isAttached) await (await runtime.openHandle(run.request.workflowId)).cancel();
      signal.throwIfAborted();
      return undefined;
    };
    return followRun(runtime, run, { isUnattended: true, until });
  });
}

async function draftPinnedRun(
  { client, input, agent }: HookCall,
  project: Project,
  base: Base,
  terms: Terms,
): Promise<Draft> {
  const { gates, knownFailures, ownFiles, deferrableFiles } = terms;
  const subject: Subject = {
    id: agent,
    tasks: [],
    otherTasks: [],
    deferredFiles: deferrableFiles.length > 0 ? await stillDeferred(project, deferrableFiles) : [],
    schedule: { waves: [] },
    ownFiles,
    settings: {},
    state: await readCheckoutState(project.repository),
  };
  const { request, record } = await draftRun(project, subject, {
    base: base.rev,
    trustConfig: true,
    agent: { type: input.agentType },
  });
  const folder = path.resolve(project.root, terms.folder);
  return {
    request: {
      ...request,
      gates,
      folder,
      knownFailures,
      base,
      exemption: undefined,
      isPinned: true,
      client: client.name,
    },
    record,
  };
}

/** Ticks decide which tasks are deferred now, but no edit to the task file or the plan defers a further one. */
async function stillDeferred(project: Project, deferrable: string[]): Promise<string[]> {
  try {
    return (await resolveSubject(project, {})).deferredFiles.filter((file) => deferrable.includes(file));
  } catch (error) {
    if (error instanceof UserError) return [];
    throw error;
  }
}
