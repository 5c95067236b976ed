import { dollars } from '../../platform/text/wording.js';

/** What an agent says that it spent. Input includes cached tokens. */
export interface AgentSpend {
  tokens: { input: number; output: number };
  /** Null when the agent names no price. Under a subscription, it is what the tokens would have cost. */
  cost_usd: number | null;
}

/** Undefined when nobody said. */
export function addSpend(spends: (AgentSpend | undefined)[]): AgentSpend | undefined {
  const known = spends.filter((spend) => spend !== undefined);
  if (known.length === 0) return undefined;
  const sum = (pick: (spend: AgentSpend) => number | null) =>
    known.reduce((total, each) => total + (pick(each) ?? 0), 0);
  return {
    tokens: { input: sum(({ tokens }) => tokens.input), output: sum(({ tokens }) => tokens.output) },
    cost_usd: known.some(({ cost_usd: cost }) => cost !== null) ? sum(({ cost_usd: cost }) => cost) : null,
  };
}

export function describeSpend({ tokens, cost_usd: cost }: AgentSpend): string {
  return `${tokens.input + tokens.output} tokens${cost === null ? '' : `, ${dollars(cost)}`}`;
}
