// Who tried what: the fixers of the ladder, or a dispatched agent.
import type { AttemptOutcome } from '../../features/repair/contract.js';
import type { AttemptReport, Manifest } from '../../features/report/contract.js';
import { type AgentWork, describeSpend } from '../../features/runs/contract.js';
import { dollars } from '../../platform/text/wording.js';
import { duration, tierLabel, words } from '../format.js';
import { Badge, type Tone } from './badge.js';
import { Output, RunDiff } from './diff.js';
import { Fold, Prose, Section, Table } from './layout.js';

const OPEN_ATTEMPTS = 4;
const ATTEMPT_TONES: Record<AttemptOutcome, Tone> = {
  kept: 'good',
  rolled_back: 'bad',
  refused: 'bad',
  unusable: 'quiet',
  gave_up: 'quiet',
  interrupted: 'quiet',
};

export function Attempts({ run }: { run: Manifest }) {
  const tiers = Object.entries(run.tiers).filter(([, { result }]) => result !== 'NOT_RUN' && result !== 'DISABLED');
  if (tiers.length + run.attempts.length === 0) return null;
  return (
    <Section title="Repair attempts" aside={run.attempts.length}>
      <Table columns={['Tier', 'Result', 'Fixer', 'Attempts', 'Cost']}>
        {tiers.map(([name, tier]) => (
          <tr>
            <th scope="row">{tierLabel(name)}</th>
            <td>
              <Badge tone={tier.result === 'PASSED' ? 'good' : 'quiet'}>{words(tier.result)}</Badge>
            </td>
            <td class="wide">
              {tier.model}{' '}
              <span class="muted">
                <Prose text={tier.reason ?? ''} />
              </span>
            </td>
            <td class="muted">{tier.iterations}</td>
            <td class="muted">{tier.provider === 'command' ? 'not known' : dollars(tier.cost_usd)}</td>
          </tr>
        ))}
      </Table>
      {run.attempts.map((attempt) => (
        <Attempt key={attempt.number} run={run} attempt={attempt} />
      ))}
    </Section>
  );
}

function Attempt({ run, attempt }: { run: Manifest; attempt: AttemptReport }) {
  const {
    number,
    tier,
    outcome,
    why,
    fix_reason: account,
    dropped_edits: dropped,
    challenge,
    cost_usd: cost,
  } = attempt;
  return (
    <article class="card attempt" aria-label={`Attempt ${number}`}>
      <header>
        <Badge tone={ATTEMPT_TONES[outcome]}>{words(outcome)}</Badge>
        <h3>Attempt {number}</h3>
        <span class="muted">
          {tierLabel(tier)} · {duration(attempt.duration_seconds)}
          {cost > 0 && ` · ${dollars(cost)}`}
        </span>
      </header>
      <p class="sentence">
        <Prose text={why} />
      </p>
      {account && (
        <p class="muted">
          The fixer's own account: <Prose text={account} />
        </p>
      )}
      {dropped.length > 0 && <p>Edits to protected files were dropped: {dropped.join(', ')}</p>}
      {challenge && (
        <p class="muted">
          Challenge: {words(challenge.result).toLowerCase()}. {challenge.detail}
        </p>
      )}
      {attempt.patch && (
        <Fold summary="Diff" startsOpen={run.attempts.length <= OPEN_ATTEMPTS || outcome === 'kept'}>
          <RunDiff run={run} attempt={number} />
        </Fold>
      )}
    </article>
  );
}

export function AgentRuns({ work: { runs, type, promoted, branch } }: { work: AgentWork }) {
  if (runs.length === 0) return null;
  const chooseTone = (outcome: string) => (outcome === 'passed' ? 'good' : outcome === 'unjudged' ? 'quiet' : 'bad');
  const place = promoted ? `landed as ${promoted.slice(0, 8)}` : branch && `on ${branch}`;
  return (
    <Section title="Agent runs" aside={[`${type} agent`, place].filter(Boolean).join(', ')}>
      <Table columns={['Run', 'Agent', 'Outcome', 'Why', 'Spent', 'Took']}>
        {runs.map(({ number, agent, outcome, why, error, spend, duration_seconds: seconds }) => (
          <tr>
            <th scope="row">{number}</th>
            <td>{agent}</td>
            <td>
              <Badge tone={chooseTone(outcome)}>{words(outcome)}</Badge>
            </td>
            <td class="wide">
              <Prose text={why} />
              {error && <Output text={error} />}
            </td>
            <td class="muted">{spend && describeSpend(spend)}</td>
            <td class="muted">{duration(seconds)}</td>
          </tr>
        ))}
      </Table>
    </Section>
  );
}
