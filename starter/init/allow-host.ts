import { allowHosts } from '../../adapters/config/allowed-hosts.js';
import { hostOf, untrustedAddress, untrustedHost } from '../../core/config/model-hosts.js';
import { resolveTiers } from '../../core/config/tiers.js';
import { UserError } from '../../core/errors.js';
import type { Project } from '../project.js';
import { refuseAgents } from '../runs/under-gate.js';

/** Allows one address, or with `true` those that the project's config names. */
export async function allowModelHosts(project: Project, address: string | true): Promise<string[]> {
  await refuseAgents(project.repository, 'init --allow-host');
  const { config } = project;
  const addresses = { 'retrieval.host': config.retrieval.host, 'fix_memory.url': config.fix_memory.url };
  const configured = () => [
    ...resolveTiers(config).flatMap((tier) => untrustedHost(tier, []) ?? []),
    ...Object.entries(addresses).flatMap(([key, url]) => (url && untrustedAddress(url, key, [])) || []),
  ];
  const hosts = address === true ? configured() : [hostOf(address, '--allow-host')];
  if (hosts.length === 0) throw new UserError("This project's config names no model address outside loopback.");
  await allowHosts(project.home, hosts);
  return hosts.map((host) => `Allowed ${host}: prompts, which hold source code, may now be sent there.`);
}
