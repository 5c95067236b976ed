// The agents that cannot work. A dispatch's tasks share the list, so that each need not find out for itself.
import { randomUUID } from 'node:crypto';
import path from 'node:path';
import type { AgentProgram } from '../../../platform/config/agent-programs.js';
import { withLock } from '../../../platform/files/lock.js';
import type { Unavailability } from '../../runs/index.js';
import type { UnitSite } from '../sites.js';

interface Outage {
  id: string;
  /** The same client with a key and without one are two programs. */
  program: string;
  account: Unavailability;
  isAnnounced?: boolean;
}

type Site = Pick<UnitSite, 'openDispatch' | 'keep' | 'recall' | 'work'>;

const identify = ({ command, withheldKeys = [] }: AgentProgram) => JSON.stringify([command, withheldKeys]);

export async function findWorkingProgram(run: Site, programs: AgentProgram[]): Promise<AgentProgram | undefined> {
  const outages = await readOutages(run);
  return programs.find((program) => !outages.some((outage) => outage.program === identify(program)));
}

export function noteOutage(run: Site, program: AgentProgram, account: Unavailability): Promise<void> {
  const outage = { id: randomUUID(), program: identify(program), account };
  return changeOutages(run, (outages) =>
    outages.some((other) => other.program === outage.program) ? outages : [...outages, outage],
  );
}

/** Notes in the task's record why none of its agents can work. False if one can. */
export async function holdForOutages(run: Site, programs: AgentProgram[]): Promise<boolean> {
  const outages = await readOutages(run);
  const own = programs.flatMap((program) => outages.find((outage) => outage.program === identify(program)) ?? []);
  if (own.length < programs.length) return false;
  await run.keep(
    'outages-seen',
    own.map(({ id }) => id),
  );
  run.work.unavailable = [...new Set(own)].map(({ account }) => account);
  return true;
}

/** True for only one of the tasks that wait for the same outages. */
export async function claimAnnouncement(run: Site): Promise<boolean> {
  const seen = (await run.recall<string[]>('outages-seen')) ?? [];
  let isNews = false;
  await changeOutages(run, (outages) => {
    const own = outages.filter(({ id }) => seen.includes(id));
    isNews = own.some(({ isAnnounced }) => !isAnnounced);
    return outages.map((outage) => (own.includes(outage) ? { ...outage, isAnnounced: true } : outage));
  });
  return isNews;
}

/** Once a person has answered, the agents are tried again. An outage that has been found since then stands. */
export async function liftOutages(run: Site): Promise<void> {
  if (!run.work.unavailable) return;
  const seen = (await run.recall<string[]>('outages-seen')) ?? [];
  await changeOutages(run, (outages) => outages.filter(({ id }) => !seen.includes(id)));
}

async function readOutages(run: Site): Promise<Outage[]> {
  return (await (await run.openDispatch()).recall<Outage[]>('outages')) ?? [];
}

async function changeOutages(run: Site, change: (outages: Outage[]) => Outage[]): Promise<void> {
  const dispatch = await run.openDispatch();
  await withLock(path.join(dispatch.folder, 'outages.lock'), async () =>
    dispatch.keep('outages', change(await readOutages(run))),
  );
}
