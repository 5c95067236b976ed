import type { AgentPreset, EventFields } from '../../../platform/config/presets.js';
import { addSpend, type AgentSpend } from '../../runs/index.js';

/** What an agent's output says. It is not masked yet. */
export interface AgentReport {
  /** The end of what it said, with the text taken out of its events. */
  words: string;
  /** The failure that it reported in an event. */
  error?: string;
  spend?: AgentSpend;
}

const MOST_LINES = 200;
const UNITS: Record<string, number> = { k: 1e3, m: 1e6 };

/** Takes the lines as they come, since a long run's output is not kept whole. */
export class OutputReader {
  private readonly lines: string[] = [];
  private error?: string;
  private spend?: AgentSpend;

  constructor(private readonly preset: Pick<AgentPreset, 'events' | 'spendLine'> = {}) {}

  readonly read = (line: string): void => {
    const { events, spendLine } = this.preset;
    const event = events && parseEvent(line);
    if (event) return this.readEvent(event, events[String(event.type)]);
    this.say(line);
    const { input, output, costUsd } = spendLine?.exec(line)?.groups ?? {};
    this.charge(readAmount(input), readAmount(output), costUsd ? readAmount(costUsd) : null);
  };

  end(): AgentReport {
    return { words: this.lines.join('\n'), error: this.error, spend: this.spend };
  }

  private readEvent(event: object, { text, error, input = [], output = [], costUsd }: EventFields = {}): void {
    const [said, failure, cost] = [text, error, costUsd].map((path) => path && pick(event, path));
    if (typeof said === 'string') this.say(said);
    if (typeof failure === 'string') this.error = failure;
    const sum = (paths: string[]) => paths.reduce((total, path) => total + (asAmount(pick(event, path)) ?? 0), 0);
    this.charge(sum(input), sum(output), asAmount(cost));
    // A turn that the model answered afterwards has got over the failure.
    if (typeof failure !== 'string' && sum(output) > 0) this.error = undefined;
  }

  private say(text: string): void {
    if (text.trim() && this.lines.push(text) > MOST_LINES) this.lines.shift();
  }

  private charge(input: number, output: number, costUsd: number | null): void {
    if (input + output + (costUsd ?? 0) === 0) return;
    this.spend = addSpend([
      this.spend,
      { tokens: { input: Math.round(input), output: Math.round(output) }, cost_usd: costUsd },
    ]);
  }
}

function parseEvent(line: string): { type: unknown } | undefined {
  if (!line.startsWith('{')) return undefined;
  try {
    const event = JSON.parse(line) as object;
    return 'type' in event ? event : undefined;
  } catch {
    return undefined;
  }
}

function pick(event: object, path: string): unknown {
  return path.split('.').reduce<unknown>((value, key) => (value as Record<string, unknown> | null)?.[key], event);
}

function asAmount(value: unknown): number | null {
  return typeof value === 'number' && Number.isFinite(value) && value >= 0 ? value : null;
}

/** Such as `2.5k`. */
function readAmount(text = ''): number {
  return (Number.parseFloat(text) || 0) * (UNITS[text.slice(-1).toLowerCase()] ?? 1);
}
