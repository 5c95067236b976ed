// Which gate commands and which fixers a run gets.
import path from 'node:path';
import { readAllowedHosts } from '../../adapters/config/allowed-hosts.js';
import { foldersUpTo } from '../../adapters/config/load-config.js';
import { detectCommands } from '../../adapters/detection/detect-commands.js';
import { exists } from '../../adapters/files/files.js';
import { combineGates } from '../../core/config/combine-gates.js';
import { type DetectedCommands, type Gate, type GateName, resolveGates, TASK_GATES } from '../../core/config/gates.js';
import { withTrustedHosts } from '../../core/config/model-hosts.js';
import type { GatesConfig } from '../../core/config/schema.js';
import { resolveTiers, type Tier } from '../../core/config/tiers.js';
import { UserError } from '../../core/errors.js';
import { shellQuote } from '../../core/plain-text.js';
import type { PlanSettings } from '../../core/plan/plan-format.js';
import type { Project } from '../project.js';

export interface GateQuery {
  /** The run's task, whose entry under `nodes` applies. */
  nodeId?: string;
  /** The tasks that the run judges. None of them may pass without the gates that `nodes` gives it. */
  taskIds?: string[];
  settings?: PlanSettings;
  names?: GateName[];
}

/** Commands run where the config is. With none configured or detected there, the nearest package with tests is used. */
export async function resolveCommands(
  project: Project,
  query: GateQuery = {},
): Promise<{ gates: Gate[]; folder: string }> {
  const { config, root, cwd } = project;
  const { nodeId = '', taskIds = [], settings = {}, names = TASK_GATES } = query;
  const gatesOf = (task: string) =>
    Object.entries(config.nodes).find(([id]) => id.toLowerCase() === task.toLowerCase())?.[1].gates ?? {};
  const layers = [config.gates, gatesOf(nodeId)];
  const isConfigured = layers.some((layer) => Object.values(layer).some((gate) => gate.command));
  let chosen: { detected: DetectedCommands; folder: string } | undefined;
  for (const folder of new Set([project.folder, ...(isConfigured ? [] : foldersUpTo(root, cwd))])) {
    const detected = await detectCommands(folder, process.env);
    if (!chosen || detected.test) chosen = { detected, folder };
    if (detected.test) break;
  }
  const { detected = {}, folder = project.folder } = chosen ?? {};
  const planned = await plannedGates(
    project,
    settings,
    folder,
    layers.some(({ test }) => test?.command),
  );
  // A deferred task that this run completes is judged by this run's gates.
  const [first = nodeId, ...others] = taskIds.includes(nodeId) ? [nodeId] : taskIds;
  const resolveFor = (task: string) => resolveGates(names, [...layers, gatesOf(task), planned], detected);
  const ofOthers = others.flatMap(resolveFor);
  const alike = (gate: Gate) => ofOthers.filter(({ name }) => name === gate.name);
  return { gates: resolveFor(first).map((gate) => combineGates(gate, alike(gate))), folder };
}

export async function resolveFixers(
  project: Project,
  settings: PlanSettings = {},
): Promise<{ tiers: Tier[]; warnings: string[] }> {
  const { config, home } = project;
  const tier1 = { ...config.tier1, model: settings.tier1_model ?? config.tier1.model };
  const tier2 = { ...config.tier2, model: settings.tier2_model ?? config.tier2.model };
  return withTrustedHosts(resolveTiers({ ...config, tier1, tier2 }), await readAllowedHosts(home));
}

/** A plan entry's `working_dir` is where its own test command runs, or else where one is looked for first. */
async function plannedGates(
  { root }: Project,
  settings: PlanSettings,
  folder: string,
  hasTest: boolean,
): Promise<GatesConfig> {
  const { working_dir: workingDir, test_command: given } = settings;
  const place = workingDir ? path.resolve(root, workingDir) : folder;
  if (path.relative(root, place).split(path.sep)[0] === '..' || !(await exists(place))) {
    throw new UserError(`execution_plan.json: working_dir ${workingDir} is not a folder of this repository.`);
  }
  const command = given || (place === folder || hasTest ? undefined : (await detectCommands(place, process.env)).test);
  if (!command) return {};
  const line = place === folder ? command : `cd ${shellQuote(`./${path.relative(folder, place)}`)} || exit; ${command}`;
  return { test: { enabled: true, command: line } };
}
