import type { Manifest } from '../../features/report/index.js';
import type { Unavailability } from '../../features/runs/index.js';

export function describeWithheldKeys(agent: string, keys: string[]): string {
  return `${agent} uses its own login, and does not get ${keys.join(' or ')}. To pay by the token, set use_api_key: true for the agent.`;
}

export function unavailableLines({ agent, why, error, withheld_keys: keys }: Unavailability): string[] {
  return [
    `⚠️  SENTINEL: ${agent} cannot work. ${why}`,
    ...(error ? error.split('\n').map((line) => `  | ${line}`) : []),
    ...(keys.length > 0 ? [`${describeWithheldKeys(agent, keys)} That takes a new run.`] : []),
  ];
}

/** Whether an earlier one of `members` waits for the same agents, and so tells the same story. */
export function repeatsOutage(member: Manifest, members: Manifest[]): boolean {
  const identify = ({ agent, result }: Manifest) => result === null && JSON.stringify(agent?.unavailable);
  const own = identify(member);
  return Boolean(own) && members.find((other) => identify(other) === own) !== member;
}
