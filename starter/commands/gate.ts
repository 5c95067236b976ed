import { UserError } from '../../platform/errors.js';
import { gateSession } from '../mcp/gate-session.js';
import { openProject, type ProjectOptions } from '../project.js';
import { attend, type AttendOptions, reportDisabled } from '../runs/attend.js';
import { withBaseConfig } from '../runs/base-config.js';
import { draftRun, warnOfUnknownAgentType } from '../runs/request.js';
import { resolveSubject, type SubjectOptions } from '../runs/subject.js';
import { refuseAgents } from '../runs/under-gate.js';
import { planVerification } from '../runs/verification.js';

interface Options extends AttendOptions, ProjectOptions, SubjectOptions {
  agentType?: string;
  base?: string;
  baseConfig?: boolean;
  trustConfig?: boolean;
  forMcp?: boolean;
}

export async function run(options: Options): Promise<number> {
  if (options.forMcp) return gateSession(options);
  if (options.baseConfig) return gateOnBaseTerms(options);
  const project = await openProject(options);
  if (!project.agentsEnabled) return reportDisabled(project, options);
  warnOfUnknownAgentType(project, options.agentType);
  if (options.trustConfig) await refuseAgents(project.repository, 'gate --trust-config');
  const draft = await draftRun(project, await resolveSubject(project, options), {
    base: options.base,
    trustConfig: options.trustConfig,
    agent: { type: options.agentType },
  });
  return attend(project, options, planVerification(draft));
}

/** For a pull request. It is judged whole: neither its config nor its plan can take a file or a gate out of the run. */
async function gateOnBaseTerms({ base, ...options }: Options): Promise<number> {
  if (base === undefined) throw new UserError('--base-config needs --base, the commit whose config applies.');
  const project = await withBaseConfig(await openProject(options), base);
  if (!project.agentsEnabled) return reportDisabled(project, options);
  const subject = { ...(await resolveSubject(project, {})), otherTasks: [], deferredFiles: [] };
  const { request, record } = await draftRun(project, subject, { base, trustConfig: true, agent: {} });
  const pinned = { ...request, isPinned: true, mayEditGates: true };
  return attend(project, options, planVerification({ request: pinned, record }));
}
