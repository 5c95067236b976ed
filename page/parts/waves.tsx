import { type PlanTask, type PlanWave, STATES, type Tone } from '../../features/report/contract.js';
import { plural } from '../../platform/text/plain-text.js';
import { runHref } from '../route.js';
import { StandingBadge } from './badge.js';
import { Fold, Prose } from './layout.js';

const METER_ORDER: Tone[] = ['good', 'bad', 'attention', 'busy'];

export function countByTone(tasks: PlanTask[], tone: Tone): number {
  return tasks.filter(({ state }) => STATES[state].tone === tone).length;
}

export function describeProven(tasks: PlanTask[]): string {
  const ticked = tasks.filter((task) => task.is_ticked);
  const proven = ticked.filter(({ state }) => state === 'PROVEN').length;
  return ticked.length > 0 ? `${proven} of ${plural(ticked.length, 'ticked task')} proven` : 'no task is ticked';
}

export function Waves({ waves }: { waves: PlanWave[] }) {
  const next = waves.find(({ tasks }) => tasks.some(({ state }) => state === 'PENDING' || state === 'QUEUED'));
  return (
    <div class="card waves">
      {waves.map((wave) => {
        const isActive = wave.tasks.some(({ state }) => !['PROVEN', 'PENDING', 'QUEUED'].includes(state));
        return <Wave key={wave.id} {...wave} isOpen={isActive || wave === next || waves.length <= 2} />;
      })}
    </div>
  );
}

function Wave({ id, tasks, isOpen }: PlanWave & { isOpen: boolean }) {
  const summary = (
    <>
      <strong>{id === 0 ? 'Earlier' : `Wave ${id}`}</strong>
      <span class="meter" aria-hidden="true">
        {METER_ORDER.map((tone) => (
          <span class={tone} style={{ width: `${(100 * countByTone(tasks, tone)) / tasks.length}%` }} />
        ))}
      </span>
      <span class="muted">
        {plural(tasks.length, 'task')} · {describeProven(tasks)}
      </span>
    </>
  );
  return (
    <Fold summary={summary} startsOpen={isOpen}>
      <ul class="tasks">
        {tasks.map((task) => (
          <li key={task.id}>
            <Tile {...task} />
          </li>
        ))}
      </ul>
    </Fold>
  );
}

function Tile({ id, title, is_ticked: isTicked, state, run, note }: PlanTask) {
  const { tone } = STATES[state];
  const content = (
    <>
      <span class="spread">
        <strong>
          <span role="img" class={isTicked ? 'box ticked' : 'box'} aria-label={isTicked ? 'Ticked' : 'Not ticked'} />
          {id}
        </strong>
        <StandingBadge {...STATES[state]} />
      </span>
      <span class="clamped">
        <Prose text={title} />
      </span>
      {note && (
        <span class="clamped muted">
          <Prose text={note} />
        </span>
      )}
    </>
  );
  const shared = { class: `task is-${tone}`, title: `${title}\n${note}`.trim() };
  return run ? (
    <a {...shared} href={runHref(run)}>
      {content}
    </a>
  ) : (
    <div {...shared}>{content}</div>
  );
}
