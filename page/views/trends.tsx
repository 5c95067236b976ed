// How the project is going: false "done"s, pass rate, escalation, cost, cascades and recurring mistakes.
import { type Patterns, type Period, PERIODS, type Tally, type Trends } from '../../features/report/contract.js';
import type { TierName } from '../../platform/config/tiers.js';
import { dollars, listSome } from '../../platform/text/wording.js';
import { percent, tierLabel, words } from '../format.js';
import { type Series, TimeChart } from '../parts/chart.js';
import { FalseDones } from '../parts/false-dones.js';
import { Figures, Loaded, Nothing, Problem, Prose, Section, Table, Tabs } from '../parts/layout.js';
import { Ago } from '../parts/time.js';
import { buildHref, runHref, type Query } from '../route.js';
import { apiUrl, useLive } from '../server.js';
import type { Theme } from '../theme.js';

const SCALES: Record<Period, { text: string; label: Intl.DateTimeFormatOptions }> = {
  day: { text: '24 hours', label: { hour: 'numeric' } },
  month: { text: '30 days', label: { month: 'short', day: 'numeric' } },
  year: { text: '12 months', label: { month: 'short', year: 'numeric' } },
};
const SERIES_COLORS = 4;

const countJudged = ({ passed, failed, unverified }: Tally) => passed + failed + unverified;

export function TrendsView({ query, theme }: { query: Query; theme: Theme }) {
  const period = PERIODS.find((each) => each === query.period) ?? 'month';
  const trends = useLive<Trends>(apiUrl('trends', { period }));
  const patterns = useLive<Patterns>(apiUrl('patterns'));
  const tabs = PERIODS.map((each) => ({
    text: SCALES[each].text,
    href: buildHref('trends', { period: each }),
    isCurrent: each === period,
  }));
  return (
    <>
      <div class="headline">
        <h1>Trends</h1>
        <Tabs label="Period" tabs={tabs} />
      </div>
      <Loaded live={trends}>
        {(data) => (
          <>
            <Charts trends={data} period={period} theme={theme} />
            <Cascades {...data} />
          </>
        )}
      </Loaded>
      <Section title="Recurring patterns" aside="From all commit reviews">
        <Loaded live={patterns}>{(data) => <PatternTable {...data} />}</Loaded>
      </Section>
    </>
  );
}

function Charts({ trends, period, theme }: { trends: Trends; period: Period; theme: Theme }) {
  const { buckets, total } = trends;
  const cost = total.run_cost_usd + total.review_cost_usd;
  if (countJudged(total) + total.dones + cost === 0)
    return <Nothing>No run reached a verdict in the last {SCALES[period].text}.</Nothing>;
  const shared = {
    theme,
    labels: buckets.map(({ start }) => new Date(start).toLocaleString(undefined, SCALES[period].label)),
  };
  const series = (label: string, color: string, value: (tally: Tally) => number | null): Series => ({
    label,
    color,
    values: buckets.map(value),
  });
  // The usual two are always there, so that each keeps its colour from one period to the next.
  const tiers = (Object.keys({ tier1: 0, tier2: 0, ...total.tiers }) as TierName[]).sort();
  const reached = (names: TierName[]) => names.reduce((sum, name) => sum + (total.tiers[name] ?? 0), 0);
  const rate = (tally: Tally) => (countJudged(tally) > 0 ? (100 * tally.passed) / countJudged(tally) : null);
  return (
    <>
      <Figures
        figures={[
          ['“Done” was false', percent(total.false_dones, total.dones)],
          ['Pass rate', percent(total.passed, countJudged(total))],
          ['Verdicts', countJudged(total).toLocaleString()],
          ['Called a fixer', reached(tiers).toLocaleString()],
          ['Of those, past tier 1', percent(reached(tiers.filter((name) => name > 'tier1')), reached(tiers))],
          ['Cascades', trends.cascade_count],
          ['Cost', dollars(cost)],
        ]}
      />
      <FalseDones {...trends} />
      <div class="charts">
        <TimeChart
          {...shared}
          title="Work handed in as done"
          type="bar"
          format={String}
          series={[
            series('True', 'chart-good', (tally) => tally.dones - tally.false_dones),
            series('False', 'chart-bad', (tally) => tally.false_dones),
          ]}
        />
        <TimeChart
          {...shared}
          title="Pass rate"
          type="line"
          max={100}
          format={(value) => percent(value, 100)}
          series={[series('Passed', 'chart-good', rate)]}
        />
        <TimeChart
          {...shared}
          title="Verdicts"
          type="bar"
          format={String}
          series={[
            series('Passed', 'chart-good', ({ passed }) => passed),
            series('Failed', 'chart-bad', ({ failed }) => failed),
            series('Could not verify', 'chart-quiet', ({ unverified }) => unverified),
          ]}
        />
        <TimeChart
          {...shared}
          title="Tier escalation: the last tier that each repair reached"
          type="bar"
          format={String}
          series={tiers.map((name, at) =>
            series(tierLabel(name), `chart-${at % SERIES_COLORS}`, (tally) => tally.tiers[name] ?? 0),
          )}
        />
        <TimeChart
          {...shared}
          title="Cost of model calls"
          type="bar"
          format={dollars}
          precision={2}
          series={[
            series('Runs', 'chart-1', (tally) => tally.run_cost_usd),
            series('Commit reviews', 'chart-0', (tally) => tally.review_cost_usd),
          ]}
        />
      </div>
    </>
  );
}

function Cascades({ cascades, cascade_count: count }: Trends) {
  return (
    <Section title="Cascades" aside={count > cascades.length && `The latest ${cascades.length} of ${count}`}>
      {count === 0 ? (
        <Nothing>No cascade in this period.</Nothing>
      ) : (
        <Table columns={['Task', 'Over budget', 'Affected', 'When']}>
          {cascades.map((row) => (
            <tr key={row.run_id}>
              <th scope="row">
                <a href={runHref(row)}>{row.task_id}</a>
              </th>
              <td class="wide">{listSome(row.cascade?.exceeded ?? [], 3)}</td>
              <td>{listSome(row.cascade?.affected_tasks ?? [], 4) || <span class="muted">No pending task</span>}</td>
              <td class="muted">
                <Ago at={row.timestamp} />
              </td>
            </tr>
          ))}
        </Table>
      )}
    </Section>
  );
}

function PatternTable({ patterns, problem }: Patterns) {
  if (problem)
    return (
      <Problem>
        <Prose text={problem} />
      </Problem>
    );
  if (patterns.length === 0) {
    return (
      <Nothing>
        None yet. A mistake that <code>sentinel review</code> finds in several commits appears here.
      </Nothing>
    );
  }
  return (
    <Table columns={['Pattern', 'Commits', 'Standing', 'Category', 'Last seen']}>
      {patterns.map(({ description, files, occurrences, status = 'recurring', category, last_seen: lastSeen }) => (
        <tr>
          <td class="wide">
            <Prose text={description} />
            <p class="muted">{listSome(files, 3)}</p>
          </td>
          <td>{occurrences}</td>
          <td>{words(status)}</td>
          <td class="muted">{category}</td>
          <td class="muted">{lastSeen}</td>
        </tr>
      ))}
    </Table>
  );
}
