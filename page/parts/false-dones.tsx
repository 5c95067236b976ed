// How often a "done" was false, by agent and by kind.
import type { AgentRecord, Trends } from '../../features/report/contract.js';
import { type Fault, FAULTS } from '../../features/verdict/contract.js';
import { percent } from '../format.js';
import { Nothing, Section, Table } from './layout.js';

const KINDS = Object.keys(FAULTS) as Fault[];

const listFaults = (count: (kind: Fault) => number) =>
  KINDS.map((kind) => ({ label: FAULTS[kind], count: count(kind) }))
    .filter((each) => each.count > 0)
    .sort((one, other) => other.count - one.count);

export function FalseDones({ agents, total }: Trends) {
  if (total.dones === 0) return null;
  const kinds = listFaults((kind) => agents.reduce((sum, { faults }) => sum + (faults[kind] ?? 0), 0));
  return (
    <div class="pair">
      <Section title="False “done”, by agent" aside={`${total.false_dones} of ${total.dones}`}>
        <Table columns={['Agent', 'False', 'Rate', 'Kinds']}>
          {agents.map((record) => (
            <AgentLine {...record} />
          ))}
        </Table>
      </Section>
      <Section title="False “done”, by kind">
        {kinds.length === 0 ? (
          <Nothing>Every “done” was true.</Nothing>
        ) : (
          <Table columns={['Kind', 'Times', 'Share']}>
            {kinds.map(({ label, count }) => (
              <tr>
                <th scope="row">{label}</th>
                <td>{count}</td>
                <td class="wide">
                  <Share part={count} whole={total.false_dones} />
                </td>
              </tr>
            ))}
          </Table>
        )}
      </Section>
    </div>
  );
}

function AgentLine({ agent, dones, faults }: AgentRecord) {
  const kinds = listFaults((kind) => faults[kind] ?? 0);
  const wrong = kinds.reduce((sum, { count }) => sum + count, 0);
  return (
    <tr>
      <th scope="row">{agent ?? 'Not known'}</th>
      <td>
        {wrong} of {dones}
      </td>
      <td class="muted">{percent(wrong, dones)}</td>
      <td class="wide muted">{kinds.map(({ label, count }) => `${label} (${count})`).join(', ') || null}</td>
    </tr>
  );
}

function Share({ part, whole }: { part: number; whole: number }) {
  return (
    <>
      <span class="meter" aria-hidden="true">
        <span class="bad" style={{ width: `${(100 * part) / whole}%` }} />
      </span>
      <span class="muted">{percent(part, whole)}</span>
    </>
  );
}
