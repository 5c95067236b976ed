import { useState } from 'preact/hooks';
import {
  describeStanding,
  explainStall,
  type Manifest,
  type Pause,
  writeCommand,
} from '../../features/report/contract.js';
import { plural } from '../../platform/text/plain-text.js';
import { listSome } from '../../platform/text/wording.js';
import { runHref } from '../route.js';
import { Answers } from './answers.js';
import { StandingBadge } from './badge.js';
import { Diff, RunDiff } from './diff.js';
import { Failures, listFailures } from './failures.js';
import { InterfaceChanges } from './interfaces.js';
import { Fold, Prose } from './layout.js';
import { Ago } from './time.js';

const MOST_FAILURES = 3;

/** A paused run: why it waits, what it changed, and the answers. On its own page, the heading names it. */
export function DecisionCard({
  manifest: run,
  title,
  terms,
  isOwnPage,
  showsDiff,
}: Pause & { isOwnPage?: boolean; showsDiff?: boolean }) {
  const [reviews, setReviews] = useState(0);
  const size = `${plural(run.files_changed.length, 'file')}, ${plural(run.total_lines_changed, 'line')}`;
  return (
    <article class="card verdict is-attention" aria-label={`${run.task_id} needs a decision`}>
      <header>
        <StandingBadge {...describeStanding(run)} />
        <h3>
          {!isOwnPage && (
            <>
              <a href={runHref(run)}>{run.task_id}</a> <Prose text={title ?? ''} />
            </>
          )}
        </h3>
        <span class="muted">
          paused <Ago at={run.timestamp} />
        </span>
      </header>
      {run.agent ? <Escalation run={run} /> : <Cascade run={run} reviews={reviews} />}
      <Fold
        key={reviews}
        summary={run.agent ? "The agent's diff" : `The repair: ${size}`}
        startsOpen={showsDiff || reviews > 0}
      >
        <RunDiff run={run} of={run.agent ? 'task' : 'repair'} />
      </Fold>
      {terms ? (
        <Answers key={run.timestamp} run={run} terms={terms} onReview={() => setReviews(reviews + 1)} />
      ) : (
        <p class="caution">
          <Prose text={explainStall('elsewhere', writeCommand('signal', run.task_id))} />
        </p>
      )}
    </article>
  );
}

function Cascade({ run, reviews }: { run: Manifest; reviews: number }) {
  const affected = run.cascade.affected_tasks;
  return (
    <>
      <p>
        {run.reason} {affected.length > 0 ? `It affects ${listSome(affected, 8)}.` : 'It affects no pending task.'}
      </p>
      <InterfaceChanges changes={run.interface_changes} callers={run.callers} />
      {run.cascade_preview && (
        <Fold key={reviews} summary="The notes that it would add" startsOpen={reviews > 0}>
          <Diff text={run.cascade_preview} />
        </Fold>
      )}
    </>
  );
}

function Escalation({ run }: { run: Manifest }) {
  const { unavailable } = run.agent ?? {};
  const withheld = [...new Set(unavailable?.flatMap(({ withheld_keys: keys }) => keys))];
  return (
    <>
      <p>
        <Prose text={unavailable ? 'The work so far is kept. Retry once the agent can work again.' : run.reason} />
      </p>
      <Failures failures={listFailures(run)} most={MOST_FAILURES} />
      {withheld.length > 0 && (
        <p class="muted">
          The agent uses its own login, and does not get {withheld.join(' or ')} unless <code>use_api_key</code> is set.
        </p>
      )}
    </>
  );
}
