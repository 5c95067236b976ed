// What `sentinel run` starts for an agent type.
import { UserError } from '../errors.js';
import { findProgram } from '../secrets/agent-keys.js';
import { DEFAULT_AGENT_TYPE, findEntry } from './agents.js';
import { AGENT_PRESETS, PRESET_NAMES, type PresetName } from './presets.js';
import type { Config } from './schema.js';

/** A run that 0.1.0 left open has only the command and the timeout. */
export interface AgentProgram {
  name?: string;
  command: string;
  timeoutSeconds: number;
  /** Says how to read its output. */
  preset?: PresetName;
  withheldKeys?: string[];
}

type Settings = Config['agents'][string];

const DEFAULT_TIMEOUT_SECONDS = 1800;

/** The type's own agent, and then each that takes over when the one before it cannot work. */
export function resolveAgentPrograms({ agents }: Config, type: string): [AgentProgram, ...AgentProgram[]] {
  const general = agents[DEFAULT_AGENT_TYPE];
  const own = findEntry(agents, type);
  const first = resolveProgram(type, own, general);
  const programs: [AgentProgram, ...AgentProgram[]] = [{ ...first, name: first.preset ?? type }];
  const seen = new Set([type.toLowerCase()]);
  for (let name = own?.fallback ?? general?.fallback; name !== undefined && !seen.has(name.toLowerCase());) {
    seen.add(name.toLowerCase());
    const preset = PRESET_NAMES.find((each) => each === name);
    const settings: Settings | undefined = findEntry(agents, name) ?? (preset && { preset });
    if (!settings)
      throw new UserError(`The fallback ${name} is no entry of agents, and no preset (${PRESET_NAMES.join(', ')}).`);
    programs.push(resolveProgram(name, settings, general));
    name = settings.fallback;
  }
  return programs;
}

function resolveProgram(name: string, own: Settings | undefined, general: Settings | undefined): AgentProgram {
  const source = own?.command || own?.preset ? own : general;
  const command = source?.command ?? (source?.preset && AGENT_PRESETS[source.preset].command);
  if (!command) {
    throw new UserError(
      `No agent is configured. Set agents.${name}.command, or its preset to one of ${PRESET_NAMES.join(', ')}.`,
    );
  }
  // A client with flags of the user's own bills a key just the same.
  const preset = source?.preset ?? PRESET_NAMES.find((each) => each === findProgram(command));
  const usesKey = own?.use_api_key ?? source?.use_api_key;
  return {
    name,
    command,
    preset,
    withheldKeys: preset && !usesKey ? AGENT_PRESETS[preset].withheldKeys : undefined,
    timeoutSeconds: own?.timeout_seconds ?? general?.timeout_seconds ?? DEFAULT_TIMEOUT_SECONDS,
  };
}
