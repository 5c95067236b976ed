// One run, from its verdict down to each step.
import { describeCascade, describeUndo, type Manifest, type RunDetail } from '../../features/report/contract.js';
import { plural } from '../../platform/text/plain-text.js';
import { ActivityCard } from '../parts/activity.js';
import { AgentRuns, Attempts } from '../parts/attempts.js';
import { Gates, Warnings } from '../parts/checks.js';
import { StepsAndLogs } from '../parts/course.js';
import { DecisionCard } from '../parts/decision.js';
import { RunDiff } from '../parts/diff.js';
import { Failures, listFailures } from '../parts/failures.js';
import { InterfaceChanges } from '../parts/interfaces.js';
import { Loaded, Prose, Section, Title } from '../parts/layout.js';
import { Evidence } from '../parts/proof.js';
import { RunTable } from '../parts/run-table.js';
import { RunFigures, VerdictCard } from '../parts/verdict.js';
import type { Query } from '../route.js';
import { apiUrl, useLive } from '../server.js';

const MOST_FAILURES = 10;

export function RunView({ query }: { query: Query }) {
  return <Loaded live={useLive<RunDetail>(apiUrl('run', query))}>{(detail) => <Run {...detail} />}</Loaded>;
}

function Run(detail: RunDetail) {
  const { manifest: run, title, activity, workflow_url: workflowUrl, members, other_runs: others } = detail;
  const isAsking = run.final_result === 'WAITING' && !run.verified_with && !run.children;
  // An escalation's card has them already.
  const failures = isAsking && run.agent ? [] : listFailures(run);
  return (
    <>
      <Title name={run.task_id} title={title}>
        {workflowUrl && (
          <a href={workflowUrl} target="_blank" rel="noreferrer">
            Open in Temporal
          </a>
        )}
      </Title>
      {isAsking && <DecisionCard {...detail} isOwnPage showsDiff={!run.agent} />}
      {activity && <ActivityCard run={run} manifest={run} activity={activity} />}
      {!isAsking && !activity && <VerdictCard run={run} />}
      {failures.length > 0 && (
        <Section title="Failures" aside={activity && 'So far'}>
          <div class="card">
            <Failures failures={failures} most={MOST_FAILURES} />
          </div>
        </Section>
      )}
      {members.length > 0 && (
        <Section title="Tasks">
          <RunTable rows={members} />
        </Section>
      )}
      {run.proof && <Evidence run={run} proof={run.proof} />}
      {run.warnings.map((warning) => (
        <p class="caution">
          <Prose text={warning} />
        </p>
      ))}
      {!activity && <TaskDiff run={run} />}
      {!run.children && <Gates gates={run.gates} activity={activity} />}
      <RunFigures run={run} isMoving={activity?.stall === null} />
      {activity && <TaskDiff run={run} />}
      <Warnings run={run} />
      {run.agent && <AgentRuns work={run.agent} isRunning={activity !== null} />}
      {run.agent?.worktree && !run.result && (
        <p class="muted">
          The agent's worktree is <code>{run.agent.worktree}</code>
        </p>
      )}
      <Attempts run={run} />
      {!isAsking && <Reach run={run} />}
      {!activity && run.files_changed.length > 0 && (
        <Section title="The repair as a whole" aside={run.undone_at && 'Undone since'}>
          {!isAsking && <RunDiff run={run} of="repair" />}
          {detail.is_undoable && (
            <p class="card padded">
              <Prose text={describeUndo(run).join(' ')} />
            </p>
          )}
        </Section>
      )}
      <StepsAndLogs run={run} {...detail} />
      {others.length > 0 && (
        <Section title={`Other runs of ${run.task_id}`}>
          <RunTable rows={others} />
        </Section>
      )}
    </>
  );
}

function TaskDiff({ run }: { run: Manifest }) {
  const { files } = run.task_change;
  if (files.length === 0 && !(run.agent?.commit && run.final_result !== 'RUNNING')) return null;
  const about = [
    files.length > 0 && plural(files.length, 'file'),
    run.files_changed.length > 0 && "with sentinel's repair, as it was judged",
    !run.proof && run.result && 'no function is marked, since the proof gate did not run',
  ];
  return (
    <Section title="The task's diff" aside={about.filter(Boolean).join(' · ')}>
      <RunDiff run={run} of="task" />
    </Section>
  );
}

function Reach({ run }: { run: Manifest }) {
  const { interface_changes: byRepair, callers, cascade } = run;
  const byTask = run.task_change.breaking_changes;
  return (
    <>
      {byRepair.length > 0 && (
        <Section title="Interface changes by the repair">
          <InterfaceChanges changes={byRepair} callers={callers} />
        </Section>
      )}
      {byTask.length > 0 && (
        <Section title="Breaking changes by the task">
          <InterfaceChanges changes={byTask} callers={callers} />
        </Section>
      )}
      {cascade.triggered && (
        <Section title="Cascade">
          <p class="card padded">
            Over budget: {run.change_radius?.exceeded.join('; ')}. {describeCascade(run)}
          </p>
        </Section>
      )}
    </>
  );
}
