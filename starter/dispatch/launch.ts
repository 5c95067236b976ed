import { buildDispatchInput, createOntoBranch, keepOrder } from '../../features/dispatch/index.js';
import { publishRun } from '../../features/report/index.js';
import { UserError } from '../../platform/errors.js';
import { plural } from '../../platform/text/plain-text.js';
import { listSome } from '../../platform/text/wording.js';
import type { Launch } from '../runs/launch.js';
import type { DispatchDraft } from './draft.js';

/** The launch of `run`. It attaches to the same dispatch if that is open. No task is ever given to two agents. */
export function planDispatch(draft: DispatchDraft): Launch {
  const { request, record, target } = draft;
  const onto = request.dispatch?.isOnto ? target.branch : undefined;
  return {
    request,
    record,
    buildCall: (searchable) => ({ type: 'dispatchPlan', input: buildDispatchInput(request, draft, searchable) }),
    summary: `Dispatch agents to ${plural(request.tasks.length, 'task')}`,
    async findTwin(open) {
      const others = open.filter((run) => run.record.children);
      const same = others.find((run) => run.request.id === request.id);
      const { isOnto, branch } = same?.request.dispatch ?? {};
      if (same && (isOnto ? branch : undefined) !== onto)
        throw new UserError(
          `${request.id} is still open, and lands its work on ${branch ?? 'HEAD'}. Answer or cancel that first.`,
        );
      if (same) return same;
      for (const other of others) {
        const shared = request.tasks.map((task) => task.id).filter((task) => other.record.children?.[task]);
        if (shared.length > 0)
          throw new UserError(
            `${listSome(shared)} is part of ${other.request.id}, which is still open. Answer or cancel that first.`,
          );
      }
      return undefined;
    },
    async prepare(run) {
      if (onto) await createOntoBranch(run.origin, onto, target.start);
      await keepOrder(run, draft);
      await publishRun(run, { finalResult: 'RUNNING' });
    },
  };
}
