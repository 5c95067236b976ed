// The top of the page of a run that is not asking for anything: its verdict and why, and its figures.
import { describeProof } from '../../features/proof/contract.js';
import { describeHeldTasks, describeStanding, describeStop, type Manifest } from '../../features/report/contract.js';
import { describeSpend } from '../../features/runs/contract.js';
import { plural } from '../../platform/text/plain-text.js';
import { dollars } from '../../platform/text/wording.js';
import { duration } from '../format.js';
import { runHref } from '../route.js';
import { StopButton } from './activity.js';
import { StandingBadge } from './badge.js';
import { type Figure, Figures, Prose } from './layout.js';
import { Ago, Elapsed } from './time.js';

export function VerdictCard({ run }: { run: Manifest }) {
  const standing = describeStanding(run);
  const { verified_with: whole, children, onto } = run;
  const hasProofFindings = run.gates.some(({ name, status }) => name === 'proof' && status === 'failed');
  const isToldBelow = run.final_result === 'SENTINEL_FAILURE' && hasProofFindings && run.proof;
  return (
    <article class={`card verdict is-${standing.tone}`} aria-label="Verdict">
      <header>
        <StandingBadge {...standing} />
        <p>
          <Prose
            text={isToldBelow ? `The evidence does not bear this work out: ${describeProof(isToldBelow)}.` : run.reason}
          />{' '}
          {whole && <a href={runHref({ task_id: whole, run_id: run.run_id })}>Judged with {whole}</a>}
        </p>
        {children && run.final_result === 'WAITING' && <StopButton run={run} effect={describeStop(run)} />}
      </header>
      {describeHeldTasks(run).map((line) => (
        <p class="muted">{line}</p>
      ))}
      {onto && (
        <p class="muted">
          The work lands on the branch <code>{onto}</code>. Your checkout stays as it is.
        </p>
      )}
    </article>
  );
}

export function RunFigures({ run, isMoving }: { run: Manifest; isMoving: boolean }) {
  const { tokens, agent, task_change: change } = run;
  // No file is counted before the scan, which an agent's run that crashed never gets to.
  const isCounted =
    change.files.length > 0 || run.gates.some(({ status }) => status !== 'skipped') || run.findings.length > 0;
  const figures: (Figure | false)[] = [
    ['Started', <Ago at={run.started_at} />],
    isMoving && ['So far', <Elapsed since={run.started_at} />],
    run.result !== null && ['Took', duration(run.duration_seconds)],
    isCounted && ['Task changed', plural(change.files.length, 'file')],
    run.attempts.length > 0 && [
      'Repair',
      run.files_changed.length > 0 ? plural(run.total_lines_changed, 'line') : 'None kept',
    ],
    tokens.input > 0 && ['Tokens in / out', `${tokens.input.toLocaleString()} / ${tokens.output.toLocaleString()}`],
    !run.children && !run.verified_with && ["Cost of sentinel's model calls", dollars(run.cost_usd)],
    agent?.spend !== undefined && ['The agent spent', describeSpend(agent.spend)],
  ];
  return <Figures figures={figures.filter((figure) => figure !== false)} />;
}
