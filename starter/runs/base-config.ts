// The working tree's config applies. What a change loosens in it is still asked of that change.
import path from 'node:path';
import { isConfigFile } from '../../features/checkout/index.js';
import { type Gate, willRun } from '../../features/gates/index.js';
import type { RunRequest } from '../../features/runs/index.js';
import { type ConfigReader, loadConfig } from '../../platform/config/load-config.js';
import { UserError } from '../../platform/errors.js';
import { readFileAt } from '../../platform/git/blobs.js';
import type { Repository } from '../../platform/git/repository.js';
import { diffTrees } from '../../platform/git/trees.js';
import { warn } from '../output.js';
import type { Project } from '../project.js';
import { type GateQuery, resolveCommands } from './commands.js';

type Tightened = Partial<Pick<RunRequest, 'gates' | 'loosenedGates' | 'exemption' | 'config'>>;

export function readCommittedFiles(repository: Repository, rev: string): ConfigReader {
  return (file) => readFileAt(repository, rev, path.relative(repository.root, file));
}

/** The project with the config that it had at `rev`. A broken one gives way, or no change could ever mend it. */
export async function withBaseConfig(project: Project, rev: string): Promise<Project> {
  try {
    return {
      ...project,
      ...(await loadConfig(project.root, project.cwd, readCommittedFiles(project.repository, rev))),
    };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const warning = `The base's config cannot be used, so this change's applies. ${error.message}`;
    warn(warning);
    return { ...project, warnings: [...project.warnings, warning] };
  }
}

/** What the base's config adds to a request. It is empty unless the change edits the config. */
export async function holdToBaseConfig(
  project: Project,
  query: GateQuery,
  request: RunRequest,
  tree: string,
): Promise<Tightened> {
  const { repository, root, cwd } = project;
  const { base } = request;
  if (base.source === 'empty' || !(await diffTrees(repository, base.rev, tree)).some((edit) => isConfigFile(edit.path)))
    return {};
  const loaded = await loadConfig(root, cwd, readCommittedFiles(repository, base.rev)).catch((error: unknown) => {
    // A config that could not be read gated nothing.
    if (!(error instanceof UserError)) throw error;
  });
  const earlier = loaded && (await resolveCommands({ ...project, ...loaded }, query));
  if (!earlier || earlier.exemption || !loaded.config.enabled) return {};

  const isKept = ({ name, command }: Gate) =>
    request.gates.some((gate) => gate.name === name && gate.enabled && gate.command === command);
  const loosenedGates =
    earlier.folder === request.folder ? earlier.gates.filter((gate) => willRun(gate) && !isKept(gate)) : [];
  const wasProven = earlier.gates.some(({ name, enabled }) => name === 'proof' && enabled);
  if (!wasProven) return { loosenedGates, exemption: undefined };
  const exempt = request.config.proof.exempt.filter((pattern) => loaded.config.proof.exempt.includes(pattern));
  const gates = request.gates.map((gate) => (gate.name === 'proof' ? { ...gate, enabled: true } : gate));
  if (
    exempt.length < request.config.proof.exempt.length ||
    request.gates.some(({ name, enabled }) => name === 'proof' && !enabled)
  )
    warn(
      'This change loosens the proof gate, so that does not apply to it yet. A person can accept it with --trust-config.',
    );
  return { loosenedGates, exemption: undefined, gates, config: { ...request.config, proof: { exempt } } };
}
