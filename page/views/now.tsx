// The first view: what needs a decision, then the plan, and what is going on.
import type { Overview, Row } from '../../features/report/contract.js';
import { plural } from '../../platform/text/plain-text.js';
import { StallNotice } from '../parts/activity.js';
import { StandingBadge } from '../parts/badge.js';
import { DecisionCard } from '../parts/decision.js';
import { Contained, Loaded, Nothing, Problem, Prose, Section } from '../parts/layout.js';
import { Ago, Elapsed } from '../parts/time.js';
import { countByTone, describeProven, Waves } from '../parts/waves.js';
import { buildHref, rowHref } from '../route.js';
import { apiUrl, useLive } from '../server.js';

export function NowView() {
  return <Loaded live={useLive<Overview>(apiUrl('overview'))}>{(overview) => <Now {...overview} />}</Loaded>;
}

function Now(overview: Overview) {
  const { decisions, waves, running, recent, problems, total_runs: total, damaged_runs: damaged } = overview;
  const tasks = waves.flatMap((wave) => wave.tasks);
  const plan = (
    <Section
      title="Plan"
      aside={tasks.length > 0 && `${plural(tasks.length, 'task')} in ${plural(waves.length, 'wave')}`}
    >
      {problems.map((problem) => (
        <Problem>
          <Prose text={problem} />
        </Problem>
      ))}
      {tasks.length > 0 && <Waves waves={waves} />}
      {tasks.length + problems.length === 0 && (
        <Nothing>
          No tasks were found. Those of a <code>tasks.md</code> appear here, in waves.
        </Nothing>
      )}
    </Section>
  );
  if (total === 0)
    return (
      <>
        <Welcome />
        {plan}
      </>
    );

  const failing = countByTone(
    tasks.filter(({ state }) => state !== 'DAMAGED'),
    'bad',
  );
  const stalled = running.find(({ stall }) => stall && stall !== 'elsewhere');
  const moving = running.filter((row) => !row.stall && (row.kind === 'review' || !row.is_dispatch));
  const standing = [
    tasks.length > 0 && describeProven(tasks),
    moving.length > 0 && `${moving.length} running`,
    failing > 0 && `${failing} did not pass`,
  ];
  return (
    <>
      <div class="headline">
        <h1>
          {decisions.length > 0
            ? `${plural(decisions.length, 'run needs', 'runs need')} your decision`
            : stalled
              ? 'Sentinel has stopped in the middle of a run'
              : 'Nothing is waiting for you'}
        </h1>
        <p class="muted">
          {standing.filter(Boolean).join(' · ')}
          {damaged > 0 && (
            <>
              {' '}
              · <a href={buildHref('runs', { filter: 'damaged' })}>{plural(damaged, 'damaged record')}</a>
            </>
          )}
        </p>
      </div>
      {stalled?.stall && <StallNotice run={stalled} stall={stalled.stall} subject={stalled.task_id} />}
      <div class="columns">
        <div>
          {decisions.map((pause) => (
            <Contained key={pause.manifest.run_id}>
              <DecisionCard {...pause} showsDiff={decisions.length === 1} />
            </Contained>
          ))}
          {plan}
        </div>
        <aside>
          {running.length > 0 && (
            <Section title="Under way" aside={running.length}>
              <ul class="card feed">
                {running.map((row) => (
                  <Running key={row.run_id} {...row} />
                ))}
              </ul>
            </Section>
          )}
          <Section title="Finished" aside={<a href={buildHref('runs')}>All runs</a>}>
            {recent.length === 0 ? (
              <Nothing>No run has finished yet.</Nothing>
            ) : (
              <ul class="card feed">
                {recent.map((row) => (
                  <Finished key={`${row.task_id}/${row.run_id}`} {...row} />
                ))}
              </ul>
            )}
          </Section>
        </aside>
      </div>
    </>
  );
}

function Running(row: Overview['running'][number]) {
  return (
    <li>
      <a href={rowHref(row)} title={row.step}>
        <strong>{row.task_id}</strong>
        <span class="grows">{row.stall ? <StandingBadge {...row.standing} /> : (row.step ?? 'Starting')}</span>
        {!row.stall && <Elapsed since={row.started_at} />}
      </a>
    </li>
  );
}

function Finished(row: Row) {
  return (
    <li>
      <a href={rowHref(row)} title={row.reason}>
        <strong>{row.task_id}</strong>
        <span class="grows">
          <StandingBadge {...row.standing} />
        </span>
        <Ago at={row.timestamp} />
      </a>
    </li>
  );
}

const FIRST_STEPS = [
  ['sentinel doctor', 'See what was detected, and what is missing'],
  ['sentinel start', 'Verify the current change'],
  ['sentinel watch', 'Verify each task when its box is ticked'],
  ['sentinel run --all', 'Give every pending task to an agent'],
];

function Welcome() {
  return (
    <div class="card welcome">
      <h1>No runs yet</h1>
      <p class="muted">Start one in a terminal in this project. It shows up here by itself.</p>
      <dl>
        {FIRST_STEPS.map(([command, effect]) => (
          <>
            <dt>
              <code>{command}</code>
            </dt>
            <dd>{effect}</dd>
          </>
        ))}
      </dl>
    </div>
  );
}
