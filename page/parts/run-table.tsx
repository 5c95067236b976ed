import type { ReviewRow, Row, RunRow } from '../../features/report/contract.js';
import { plural } from '../../platform/text/plain-text.js';
import { dollars } from '../../platform/text/wording.js';
import { duration } from '../format.js';
import { rowHref } from '../route.js';
import { StandingBadge } from './badge.js';
import { Prose, Table } from './layout.js';
import { Ago } from './time.js';

export function RunTable({ rows }: { rows: Row[] }) {
  return (
    <Table columns={['Task', 'Result', 'What and why', 'Work', 'Took', 'Cost', 'When']}>
      {rows.map((row) => (
        <tr key={`${row.task_id}/${row.run_id}`}>
          <th scope="row">{row.kind === 'damaged' ? row.task_id : <a href={rowHref(row)}>{row.task_id}</a>}</th>
          <td>
            <StandingBadge {...row.standing} />
          </td>
          <td class="wide">
            <span class="clamped">
              <Prose text={row.title ?? ''} />
            </span>
            <span class={row.kind === 'damaged' ? 'muted' : 'clamped muted'} title={row.reason}>
              <Prose text={row.step ?? row.reason} />
            </span>
          </td>
          <td class="muted">{row.kind !== 'damaged' && describeWork(row)}</td>
          <td class="muted">{row.kind === 'run' && row.result && duration(row.duration_seconds)}</td>
          <td class="muted">{row.kind !== 'damaged' && row.cost_usd > 0 && dollars(row.cost_usd)}</td>
          <td class="muted">
            <Ago at={row.timestamp} />
          </td>
        </tr>
      ))}
    </Table>
  );
}

function describeWork(row: RunRow | ReviewRow): string | null {
  if (row.kind === 'review') return row.tickets > 0 ? plural(row.tickets, 'ticket') : null;
  if (row.attempts > 0) return plural(row.attempts, 'attempt');
  if (row.verified_with) return `with ${row.verified_with}`;
  return row.agent_runs > 0 ? plural(row.agent_runs, 'agent run') : null;
}
