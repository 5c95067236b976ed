import type { Config, GatesConfig } from './schema.js';

/** How one task's work is checked, given who did it. */
export interface GatePolicy {
  /** Why nothing is checked, when that is so. */
  exemption?: string;
  /** From the most general to the most specific. */
  layers: GatesConfig[];
  /** What `{{agent_specific_tests}}` stands for, when the task's node says. */
  tests?: string[];
}

export interface Agent {
  type: string;
  maxRetries: number;
  onEscalate?: string;
}

export const DEFAULT_AGENT_TYPE = 'default';

/** `explore` is Claude Code's name for its explorer. */
const EXEMPT_TYPES = ['scout', 'explorer', 'explore'];
const DEFAULT_RETRIES = 3;

/** The flag wins over the task's node. */
export function resolveAgentType(config: Config, taskId: string, flag?: string): string | undefined {
  return flag ?? findEntry(config.nodes, taskId)?.agent_type;
}

export function isKnownAgentType(config: Config, type: string): boolean {
  return (
    findEntry(config.agents, type) !== undefined || [DEFAULT_AGENT_TYPE, ...EXEMPT_TYPES].includes(type.toLowerCase())
  );
}

/** With no `type` the work is nobody's in particular, and no agent's settings apply. */
export function resolveGatePolicy(config: Config, taskId: string, type?: string): GatePolicy {
  const node = findEntry(config.nodes, taskId);
  const general = type === undefined ? undefined : config.agents[DEFAULT_AGENT_TYPE]?.gates;
  const byDefault = EXEMPT_TYPES.includes(type?.toLowerCase() ?? '') ? false : undefined;
  const own = type === undefined ? undefined : (findEntry(config.agents, type)?.gates ?? byDefault);
  const isExempt = (node?.gates ?? own ?? general) === false;
  return {
    exemption: isExempt
      ? `${node?.gates === false ? taskId : `the agent type ${type}`} is exempt from the gates`
      : undefined,
    layers: [config.gates, general, own, node?.gates].flatMap((layer) => layer || []),
    tests: node?.tests,
  };
}

/** What a type leaves out, it takes from `agents.default`. */
export function resolveAgent(config: Config, type: string): Agent {
  const [own, general] = [findEntry(config.agents, type), config.agents[DEFAULT_AGENT_TYPE]];
  return {
    type,
    maxRetries: own?.max_retries ?? general?.max_retries ?? DEFAULT_RETRIES,
    onEscalate: own?.on_escalate ?? general?.on_escalate ?? config.on_escalate,
  };
}

export function findEntry<T>(entries: Record<string, T>, name: string): T | undefined {
  return Object.entries(entries).find(([key]) => key.toLowerCase() === name.toLowerCase())?.[1];
}
