// One commit review: its findings, and the tickets that it filed.
import type { ReviewDetail } from '../../features/report/contract.js';
import type { ReviewReport, Sighting } from '../../features/review/contract.js';
import { dollars, formatPlace } from '../../platform/text/wording.js';
import { words } from '../format.js';
import { ActivityCard } from '../parts/activity.js';
import { Badge, StandingBadge } from '../parts/badge.js';
import { StepsAndLogs } from '../parts/course.js';
import { Few, Figures, Loaded, Nothing, Prose, Section, Table, Title } from '../parts/layout.js';
import { Output } from '../parts/output.js';
import { Ago } from '../parts/time.js';
import type { Query } from '../route.js';
import { apiUrl, useLive } from '../server.js';

const MOST_LISTED = 20;
const SEVERITIES = ['critical', 'high', 'medium', 'low', 'info'];
const FATES: Record<Sighting['status'], string> = {
  filed: 'Filed as',
  duplicate: 'Repeats',
  dismissed: 'Dismissed',
  fixed: 'Mended by a later commit',
  not_filed: 'Not filed',
};

export function ReviewView({ query }: { query: Query }) {
  return <Loaded live={useLive<ReviewDetail>(apiUrl('review', query))}>{(detail) => <Review {...detail} />}</Loaded>;
}

function Review({ row, report, ...course }: ReviewDetail) {
  return (
    <>
      <Title name="Review" title={row.title} />
      {course.activity ? (
        <ActivityCard run={row} activity={course.activity} />
      ) : (
        <article class={`card verdict is-${row.standing.tone}`} aria-label="Verdict">
          <header>
            <StandingBadge {...row.standing} />
            <p>
              <Prose text={report?.reason ?? row.reason} />
            </p>
          </header>
        </article>
      )}
      {report && <Report {...report} />}
      <StepsAndLogs run={row} {...course} />
    </>
  );
}

function Report(report: ReviewReport) {
  const { findings, tickets, commits, gates, reviewers, tokens, warnings } = report;
  const rank = ({ blocking, severity }: Sighting) => (blocking ? -1 : SEVERITIES.indexOf(severity));
  const checks = [
    ...gates.map(({ name, status, reason }) => ({ name: `${name} gate`, status, reason })),
    ...reviewers.map(({ name, status, reason }) => ({ name: `${name} reviewer`, status, reason })),
  ];
  const chooseTone = (status: string) =>
    status === 'passed' || status === 'reviewed' ? 'good' : status === 'failed' ? 'bad' : 'quiet';
  return (
    <>
      <Section title="Findings" aside={findings.length}>
        {findings.length === 0 && <Nothing>None.</Nothing>}
        <Few
          class="card evidence"
          items={findings.toSorted((one, other) => rank(one) - rank(other))}
          most={MOST_LISTED}
        >
          {(finding) => <Finding {...finding} />}
        </Few>
      </Section>
      {tickets.length > 0 && (
        <Section title="Tickets" aside={tickets.length}>
          <Table columns={['Ticket', 'Priority', 'Title and file']}>
            {tickets.map(({ id, priority, title, path }) => (
              <tr>
                <th scope="row">{id}</th>
                <td class="muted">{priority}</td>
                <td class="wide">
                  <Prose text={title} />
                  <p class="muted">{path}</p>
                </td>
              </tr>
            ))}
          </Table>
        </Section>
      )}
      {warnings.map((warning) => (
        <p class="caution">
          <Prose text={warning} />
        </p>
      ))}
      <Figures
        figures={[
          ['Started', <Ago at={report.timestamp} />],
          ['Tokens in / out', `${tokens.input.toLocaleString()} / ${tokens.output.toLocaleString()}`],
          ['Cost', dollars(report.cost_usd)],
        ]}
      />
      <Section title="What ran">
        <Table columns={['Check', 'Status', 'Detail']}>
          {checks.map(({ name, status, reason = '' }) => (
            <tr>
              <th scope="row">{name}</th>
              <td>
                <Badge tone={chooseTone(status)}>{words(status)}</Badge>
              </td>
              <td class="wide muted">{reason ? <Prose text={reason} /> : null}</td>
            </tr>
          ))}
        </Table>
      </Section>
      <Section title="Commits" aside={commits.length}>
        <Few class="card evidence" items={commits} most={MOST_LISTED}>
          {({ id, subject, author }) => (
            <li>
              <code>{id.slice(0, 7)}</code>
              <div>
                {subject} <span class="muted">by {author}</span>
              </div>
            </li>
          )}
        </Few>
      </Section>
    </>
  );
}

function Finding(finding: Sighting) {
  const { blocking, severity, message, status, ticket = '', current_code: code, suggested_fix: fix } = finding;
  const isSettled = status === 'dismissed' || status === 'fixed';
  const isMinor = severity === 'low' || severity === 'info';
  return (
    <li>
      <Badge tone={blocking ? 'bad' : isSettled || isMinor ? 'quiet' : 'attention'}>
        {blocking ? 'Blocks' : words(severity)}
      </Badge>
      <div>
        <strong>{formatPlace(finding.at_tip ?? finding)}</strong> <Prose text={message} />{' '}
        <span class="muted">
          {FATES[status]} {ticket}
        </span>
        {code && <Output text={code} />}
        {fix && <p class="muted">Suggested: {fix}</p>}
      </div>
    </li>
  );
}
