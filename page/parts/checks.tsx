// What a run's gates and scan said.
import type { GateResult } from '../../features/gates/contract.js';
import type { Activity, Manifest, Tone } from '../../features/report/contract.js';
import { formatPlace } from '../../platform/text/wording.js';
import { duration, words } from '../format.js';
import { Badge } from './badge.js';
import { Few, Prose, Section, Table } from './layout.js';

const MOST_WARNINGS = 10;
const GATE_TONES: Record<GateResult['status'], Tone> = {
  passed: 'good',
  failed: 'bad',
  timed_out: 'bad',
  skipped: 'quiet',
};

export function Gates({ gates, activity }: { gates: GateResult[]; activity: Activity | null }) {
  if (gates.length === 0) return null;
  return (
    <Section title="Gates">
      <Table columns={['Gate', 'Status', 'Detail', 'Took']}>
        {gates.map((gate) => {
          const { tone, label, detail } = describeGate(gate, activity);
          return (
            <tr>
              <th scope="row">{gate.name}</th>
              <td>
                <Badge tone={tone}>{label}</Badge>
              </td>
              <td class="wide">
                {gate.command && <code>{gate.command}</code>}{' '}
                <span class="muted">
                  <Prose text={detail} />
                </span>
              </td>
              <td class="muted">{gate.status !== 'skipped' && duration(gate.duration_seconds)}</td>
            </tr>
          );
        })}
      </Table>
    </Section>
  );
}

/** The manifest calls every gate with no result skipped, also one that is running or was cut short. */
function describeGate(
  { name, status, reason }: GateResult,
  activity: Activity | null,
): { tone: Tone; label: string; detail: string } {
  if (status !== 'skipped' || reason !== 'not reached')
    return { tone: GATE_TONES[status], label: words(status), detail: reason };
  if (!activity) return { tone: 'quiet', label: 'No result', detail: 'not reached, or cut short' };
  const isUnderWay = !activity.stall && activity.step?.text.startsWith(`Gate ${name}:`);
  return isUnderWay
    ? { tone: 'busy', label: 'Running', detail: '' }
    : { tone: 'quiet', label: 'No result yet', detail: '' };
}

/** The findings that do not block. Those that do are among the failures. */
export function Warnings({ run }: { run: Manifest }) {
  const rows = [
    ...run.findings.filter(({ blocking }) => !blocking).map((finding) => ({ finding, label: 'Warns', why: '' })),
    ...run.ignored_findings.map((finding) => ({
      finding,
      label: 'Silenced',
      why: `Silenced because: ${finding.reason}`,
    })),
  ];
  if (rows.length === 0) return null;
  return (
    <Section title="Other findings" aside={rows.length}>
      <Few class="card evidence" items={rows} most={MOST_WARNINGS}>
        {({ finding, label, why }) => (
          <li>
            <Badge tone="quiet">{label}</Badge>
            <div>
              <code>{formatPlace(finding)}</code> <Prose text={finding.message} />{' '}
              <span class="muted">
                [{finding.rule}] {why}
              </span>
            </div>
          </li>
        )}
      </Few>
    </Section>
  );
}
