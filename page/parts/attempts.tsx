// Who tried what: the fixers of the ladder, or a dispatched agent.
import type { AttemptOutcome } from '../../features/repair/contract.js';
import type { AttemptReport, Manifest, Tone } from '../../features/report/contract.js';
import { type AgentWork, describeSpend } from '../../features/runs/contract.js';
import { dollars } from '../../platform/text/wording.js';
import { duration, tierLabel, words } from '../format.js';
import { Badge } from './badge.js';
import { RunDiff } from './diff.js';
import { Fold, Prose, Section, Table } from './layout.js';
import { Output } from './output.js';

const OPEN_ATTEMPTS = 4;
const ATTEMPT_TONES: Record<AttemptOutcome, Tone> = {
  kept: 'good',
  rolled_back: 'bad',
  refused: 'bad',
  unusable: 'quiet',
  gave_up: 'quiet',
  interrupted: 'quiet',
};

/** Until a piece of work ends, its record reads as if it had been cut short, in case it is. */
const UNDER_WAY = <Badge tone="busy">Under way</Badge>;

export function Attempts({ run }: { run: Manifest }) {
  const isClimbing = (tier: string, result: string) =>
    run.final_result === 'RUNNING' &&
    tier === run.attempts.at(-1)?.tier &&
    ['INTERRUPTED', 'EXHAUSTED'].includes(result);
  const tiers = Object.entries(run.tiers).filter(([, { result }]) => result !== 'NOT_RUN' && result !== 'DISABLED');
  if (tiers.length + run.attempts.length === 0) return null;
  return (
    <Section title="Repair attempts" aside={run.attempts.length}>
      <Table columns={['Tier', 'Result', 'Fixer', 'Iterations', 'Cost']}>
        {tiers.map(([name, tier]) => (
          <tr>
            <th scope="row">{tierLabel(name)}</th>
            <td>
              {isClimbing(name, tier.result) ? (
                UNDER_WAY
              ) : (
                <Badge tone={tier.result === 'PASSED' ? 'good' : 'quiet'}>{words(tier.result)}</Badge>
              )}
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
    unvouched_edits: unvouched = [],
    left_in: left = [],
    challenge,
    cost_usd: cost,
  } = attempt;
  const isUnderWay = run.final_result === 'RUNNING' && outcome === 'interrupted' && attempt === run.attempts.at(-1);
  return (
    <article class="card attempt" aria-label={`Attempt ${number}`}>
      <header>
        {isUnderWay ? UNDER_WAY : <Badge tone={ATTEMPT_TONES[outcome]}>{words(outcome)}</Badge>}
        <h3>Attempt {number}</h3>
        <span class="muted">
          {attempt.single_edit ? 'A single edit, found with no model' : tierLabel(tier)} ·{' '}
          {duration(attempt.duration_seconds)}
          {cost > 0 && ` · ${dollars(cost)}`}
        </span>
      </header>
      {!isUnderWay && (
        <p>
          <span class="muted">Why:</span> <Prose text={why} />
        </p>
      )}
      {account && (
        <p class="muted">
          {attempt.single_edit ? 'The edit' : "The fixer's own account"}: <Prose text={account} />
        </p>
      )}
      {dropped.length > 0 && <p>Edits to protected files were dropped: {dropped.join(', ')}</p>}
      {unvouched.length > 0 && <p>Edits that no failing test vouches for were dropped: {unvouched.join(', ')}</p>}
      {left.length > 0 && <p class="caution">Its edits may still be in {left.join(', ')}.</p>}
      {challenge && (
        <p class="muted">
          Challenge: {words(challenge.result).toLowerCase()}. {challenge.detail}
        </p>
      )}
      {attempt.patch && (
        <Fold summary="What it proposed" startsOpen={run.attempts.length <= OPEN_ATTEMPTS || outcome === 'kept'}>
          <RunDiff run={run} of={number} />
        </Fold>
      )}
    </article>
  );
}

export function AgentRuns({
  work: { runs, type, promoted, branch },
  isRunning,
}: {
  work: AgentWork;
  isRunning: boolean;
}) {
  if (runs.length === 0) return null;
  const chooseTone = (outcome: string) => (outcome === 'passed' ? 'good' : outcome === 'unjudged' ? 'quiet' : 'bad');
  const isUnderWay = (number: number, outcome: string) =>
    isRunning && number === runs.at(-1)?.number && (outcome === 'interrupted' || outcome === 'unjudged');
  const place = promoted ? `landed as ${promoted.slice(0, 8)}` : branch && `on ${branch}`;
  return (
    <Section title="Agent runs" aside={[`${type} agent`, place].filter(Boolean).join(', ')}>
      <Table columns={['Run', 'Agent', 'Outcome', 'Why', 'Spent', 'Took']}>
        {runs.map(({ number, agent, outcome, why, error, spend, duration_seconds: seconds }) => (
          <tr>
            <th scope="row">{number}</th>
            <td>{agent}</td>
            <td>
              {isUnderWay(number, outcome) ? UNDER_WAY : <Badge tone={chooseTone(outcome)}>{words(outcome)}</Badge>}
            </td>
            <td class="wide">
              {!isUnderWay(number, outcome) && <Prose text={why} />}
              {error && <Output text={error} />}
            </td>
            <td class="muted">{spend && describeSpend(spend)}</td>
            <td class="muted">{seconds > 0 && duration(seconds)}</td>
          </tr>
        ))}
      </Table>
    </Section>
  );
}
