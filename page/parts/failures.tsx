// What went wrong, and whose failure each is.
import { type GateResult, isRed } from '../../features/gates/contract.js';
import type { Manifest, Tone } from '../../features/report/contract.js';
import { formatPlace } from '../../platform/text/wording.js';
import { Badge } from './badge.js';
import { Few, Prose } from './layout.js';
import { Output } from './output.js';

interface Failure {
  tone: Tone;
  owner: string;
  name: string;
  remark?: string;
  message?: string;
}

const TASKS = { tone: 'bad', owner: "The task's" } as const;

/** Those that count come first, and then those that were excused. */
export function listFailures(run: Manifest): Failure[] {
  const unfixed = run.tests_still_failing.filter((name) => !run.gates.some(({ failing }) => failing.includes(name)));
  return [
    ...listAgentErrors(run),
    ...run.gates.flatMap((gate) => listCounted(gate, run)),
    ...unfixed.map((name) => ({ ...TASKS, name })),
    ...run.findings
      .filter(({ blocking }) => blocking)
      .map((finding) => ({
        ...TASKS,
        name: finding.message.includes(formatPlace(finding)) ? '' : formatPlace(finding),
        remark: finding.message,
      })),
    ...run.tests_fixed.map((name): Failure => ({ tone: 'good', owner: "The task's, repaired", name })),
    ...run.gates.flatMap(listExcused),
  ];
}

export function Failures({ failures, most }: { failures: Failure[]; most: number }) {
  return (
    <Few class="evidence" items={failures} most={most}>
      {({ tone, owner, name, remark, message }) => (
        <li>
          <Badge tone={tone}>{owner}</Badge>
          <div>
            <strong>{name}</strong>{' '}
            <span class={tone === 'bad' ? undefined : 'muted'}>
              <Prose text={remark ?? ''} />
            </span>
            {message && <Output text={message} />}
          </div>
        </li>
      )}
    </Few>
  );
}

function listAgentErrors({ agent: work }: Manifest): Failure[] {
  const last = work?.runs.at(-1);
  // Once a person has had its work judged, the run's `why` is the gates' and no longer the agent's.
  const why = last?.outcome === 'crashed' || last?.outcome === 'unavailable' ? last.why : 'It ended in an error.';
  const errors =
    work?.unavailable ?? (work && last?.error !== undefined ? [{ ...last, why, agent: last.agent ?? work.type }] : []);
  return errors.map(({ agent, why, error }) => ({
    tone: 'bad',
    owner: "The agent's",
    name: agent,
    remark: why,
    message: error,
  }));
}

function listCounted(gate: GateResult, { findings }: Manifest): Failure[] {
  const { name, failing, failures = [], output, reason } = gate;
  const said = new Map(failures.map((failure) => [failure.name, failure.message]));
  const named = failing
    .toSorted((one, other) => Number(said.has(other)) - Number(said.has(one)))
    .map((test) => ({ ...TASKS, name: test, message: said.get(test) }));
  const isExplained = said.size > 0 || findings.some(({ category, blocking }) => blocking && category === name);
  if (isExplained || !(isRed(gate) || gate.unverifiable)) return named;
  // A missing tool or a timeout is nobody's until it has been looked into.
  const isBlamed = gate.status === 'failed' && !gate.missing_tool;
  const whole = { tone: 'bad', owner: isBlamed ? TASKS.owner : 'Cause unknown', name: `The ${name} gate` } as const;
  return [...named, { ...whole, remark: reason, message: output?.trim() }];
}

function listExcused({ excused, old = [], flaky = [] }: GateResult): Failure[] {
  return [...new Set([...excused, ...old, ...flaky])].map((name) => {
    if (old.includes(name)) return { tone: 'quiet', owner: 'Old', name, remark: 'It failed before the task too.' };
    if (flaky.includes(name))
      return { tone: 'quiet', owner: 'Flaky', name, remark: 'It failed, and then passed on the same code.' };
    return { tone: 'quiet', owner: 'Known', name, remark: 'It is in the baseline, or waits for a later task.' };
  });
}
