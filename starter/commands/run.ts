import { type DispatchOptions, draftDispatch } from '../dispatch/draft.js';
import { planDispatch } from '../dispatch/launch.js';
import { printResult } from '../output.js';
import { openProject, type ProjectOptions } from '../project.js';
import { attend, type AttendOptions, reportDisabled } from '../runs/attend.js';

export async function run(options: AttendOptions & ProjectOptions & DispatchOptions): Promise<number> {
  const project = await openProject(options);
  if (!project.agentsEnabled) return reportDisabled(project, options);
  const draft = await draftDispatch(project, options);
  if (draft) return attend(project, options, planDispatch(draft));
  const done = options.onto === undefined ? 'ticked' : `ticked or on ${options.onto}`;
  printResult(options, { runs: [] }, [`Every task is ${done} already, so nothing was run or checked.`]);
  return 0;
}
