// The proof gate's evidence: the task's claims, and what the tests show of each changed function.
import { FUNCTION_STATES, type FunctionState, type Proof, type ProvenFunction } from '../../features/proof/contract.js';
import type { Manifest, Tone } from '../../features/report/contract.js';
import { plural } from '../../platform/text/plain-text.js';
import { formatPlace } from '../../platform/text/wording.js';
import { words } from '../format.js';
import { Badge } from './badge.js';
import { Few, Fold, Nothing, Prose, Section } from './layout.js';

const MOST_LISTED = 8;
const MOST_TESTS_NAMED = 2;

/** What a reader should look at comes first. */
const MEANINGS: Record<FunctionState, { tone: Tone; text: string }> = {
  never_run: { tone: 'bad', text: 'No test enters it.' },
  unchecked: { tone: 'bad', text: 'The tests still pass when it is broken.' },
  unknown: { tone: 'quiet', text: 'There is no evidence either way.' },
  run: { tone: 'quiet', text: 'Tests enter it, but it was not broken to try them.' },
  checked: { tone: 'good', text: 'A test fails when it is broken.' },
};
const ORDER = Object.keys(MEANINGS);

export function Evidence({ run, proof }: { run: Manifest; proof: Proof }) {
  const { claims, functions, changed_expectations: expectations } = proof;
  const checked = functions.filter(({ state }) => state === 'checked').length;
  return (
    <div class="pair">
      <Section
        title="Claims"
        aside={claims.length > 0 && `${claims.filter(({ met }) => met).length} of ${claims.length} met`}
      >
        {claims.length === 0 && (
          <Nothing>No claim was read. One comes from an order in a task's text, such as “Add” or “Rename”.</Nothing>
        )}
        <Few
          class="card evidence"
          items={claims.toSorted((one, other) => Number(one.met) - Number(other.met))}
          most={MOST_LISTED}
        >
          {({ met, text, task }) => (
            <li>
              <Badge tone={met ? 'good' : 'bad'}>{met ? 'Met' : 'Not met'}</Badge>
              <div>
                <Prose text={text} /> {task !== run.task_id && <span class="muted">{task}</span>}
              </div>
            </li>
          )}
        </Few>
        <Few class="card evidence" items={expectations} most={MOST_LISTED}>
          {(name) => (
            <li>
              <Badge tone="attention">Changed</Badge>
              <div>
                {name} <span class="muted">now expects something else.</span>
              </div>
            </li>
          )}
        </Few>
      </Section>
      <Section title="Changed functions" aside={functions.length > 0 && `${checked} of ${functions.length} checked`}>
        {functions.length === 0 && <Nothing>No function changed.</Nothing>}
        <Few
          class="card evidence"
          items={functions.toSorted((one, other) => ORDER.indexOf(one.state) - ORDER.indexOf(other.state))}
          most={MOST_LISTED}
        >
          {(each) => (
            <li>
              <FunctionBadge state={each.state} />
              <div>
                <code>{each.symbol}</code> <span class="muted">{formatPlace(each)}</span> <Reason {...each} />
              </div>
            </li>
          )}
        </Few>
      </Section>
    </div>
  );
}

/** Stands in the diff, above the function. */
export function FunctionMark(proven: ProvenFunction) {
  const { symbol, state, tests } = proven;
  return (
    <div class={`mark is-${MEANINGS[state].tone}`} role="note" aria-label={`${symbol}: ${FUNCTION_STATES[state]}`}>
      <FunctionBadge state={state} />
      <div>
        <code>{symbol}</code> <span class="muted">{MEANINGS[state].text}</span> <Tests tests={tests} />
      </div>
    </div>
  );
}

function FunctionBadge({ state }: { state: FunctionState }) {
  return <Badge tone={MEANINGS[state].tone}>{words(FUNCTION_STATES[state])}</Badge>;
}

function Reason({ why, tests }: ProvenFunction) {
  return (
    <>
      {why && <Prose text={why} />} <Tests tests={tests} isFolded />
    </>
  );
}

function Tests({ tests, isFolded }: { tests: string[]; isFolded?: boolean }) {
  if (tests.length === 0) return null;
  if (!isFolded && tests.length <= MOST_TESTS_NAMED) return <span class="muted">Run by {tests.join(' and ')}</span>;
  return (
    <Fold summary={`Run by ${plural(tests.length, 'test')}`}>
      <ul class="muted">
        {tests.map((test) => (
          <li>{test}</li>
        ))}
      </ul>
    </Fold>
  );
}
