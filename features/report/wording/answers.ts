// What each answer to a pause, and a stop, will do to this very run.
import { listSome } from '../../../platform/text/wording.js';
import type { Decision } from '../../runs/index.js';
import type { CascadeTerms } from '../dashboard/api.js';
import type { Manifest } from '../manifest.js';

export interface Choice {
  decision: Decision;
  effect: string;
  /** For what cannot be taken back: the effect is put to the reader first. */
  asksFirst?: boolean;
}

/** The usual answer comes first. */
export function listChoices(run: Manifest, terms: CascadeTerms): Choice[] {
  return run.agent ? listEscalationChoices(run) : listCascadeChoices(run, terms);
}

function listCascadeChoices({ cascade }: Manifest, terms: CascadeTerms): Choice[] {
  const affected = listSome(cascade.affected_tasks, 8);
  const notes = !affected
    ? 'No pending task needs a note.'
    : terms.writes_notes
      ? `Adds a note to ${affected}.`
      : `Writes no note to ${affected}, since \`auto_update_tasks\` is off.`;
  const approval = [
    `Keeps the repair, and ends the run. ${notes}`,
    terms.rearranges_plan && 'Rearranges the plan if need be.',
    terms.commits && 'Commits the work.',
  ];
  return [
    { decision: 'approve', effect: approval.filter(Boolean).join(' ') },
    { decision: 'review', effect: 'Shows the repair, and stays paused.' },
    { decision: 'retry', effect: 'Checks the files again as they are now.' },
    {
      decision: 'halt',
      effect: 'Ends the run without a pass. The repair stays, and no task is told.',
      asksFirst: true,
    },
  ];
}

function listEscalationChoices({ agent, onto }: Manifest): Choice[] {
  const retry = agent?.unavailable
    ? 'Starts the agent again, here and for every task that waits for it.'
    : 'Tries again: a new round for the agent, or a landing that was held up.';
  return [
    { decision: 'retry', effect: retry },
    { decision: 'review', effect: "Shows the agent's diff, and stays paused." },
    {
      decision: 'approve',
      effect: `Lands the worktree${onto ? ` on ${onto}` : ''} and counts the task as done, even if it still fails or nothing changed. Records that.`,
      asksFirst: true,
    },
    {
      decision: 'halt',
      effect: 'Ends the task. Its work stays on its branch, and its dependants do not start.',
      asksFirst: true,
    },
  ];
}

/** Without a manifest, the run is a commit review. */
export function describeStop(run?: Manifest): string {
  if (!run) return 'Ends the review. Tickets that it has filed stay.';
  if (run.children)
    return 'Ends every task that is under way, and starts no other. What has landed stays, and other work stays on its branch.';
  if (run.agent) return 'Ends the task and its agent. Its work stays on its branch, and its dependants do not start.';
  return "Ends the run with no verdict. The task's own change stays, and a repair that has not been judged is taken back.";
}
