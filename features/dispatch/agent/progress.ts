import { forHistory } from '../../journal/index.js';
import type { UnitProgress } from '../protocol.js';
import type { UnitSite } from '../sites.js';

/** How far a unit has come, for a workflow that is started again. Undefined until its agent has run. */
export async function readProgress(
  run: Pick<UnitSite, 'record' | 'recall' | 'masker'>,
): Promise<UnitProgress | undefined> {
  const { runs = [], promoted, override, unavailable } = run.record.agent ?? {};
  const last = runs.at(-1);
  if (!last) return undefined;
  let escalations = 0;
  while (await run.recall(`notified-${escalations + 1}`)) escalations++;
  return {
    taskId: last.task,
    agentRuns: last.number,
    runsOnTask: runs.filter((each) => each.task === last.task && (each === last || each.outcome !== 'unavailable'))
      .length,
    escalations,
    failure: last.outcome === 'unjudged' ? undefined : forHistory(run, last.why),
    isUnavailable: unavailable !== undefined,
    landing: promoted ? { isOverride: override !== undefined } : undefined,
  };
}
