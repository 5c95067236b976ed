import type { GatesConfig } from './schema.js';

export type GateName = keyof GatesConfig;

export interface Gate {
  name: GateName;
  enabled: boolean;
  /** Undefined when none is configured and none was detected. */
  command?: string;
  timeoutSeconds: number;
  junitXml?: string;
}

export type DetectedCommands = Partial<Record<GateName, string>>;

export const TASK_GATES: GateName[] = ['compile', 'test', 'lint'];

const DEFAULT_TIMEOUT_SECONDS = 600;

/** `layers` run from the most general to the most specific. */
export function resolveGates(names: GateName[], layers: GatesConfig[], detected: DetectedCommands): Gate[] {
  return names.map((name) => {
    const gate = layers.reduce<NonNullable<GatesConfig[GateName]>>(
      (below, layer) => ({ ...below, ...layer[name] }),
      {},
    );
    return {
      name,
      enabled: gate.enabled ?? true,
      command: gate.command ?? detected[name],
      timeoutSeconds: gate.timeout_seconds ?? DEFAULT_TIMEOUT_SECONDS,
      junitXml: gate.junit_xml,
    };
  });
}

export function willRun(gate: Gate): gate is Gate & { command: string } {
  return gate.enabled && gate.command !== undefined;
}
