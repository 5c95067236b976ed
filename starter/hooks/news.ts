// What an agent is told as it works: the summaries of earlier runs, and how its subagents ended.
import { type Answer, deriveAgentId, notePrompt, takeNotices, withNotices } from '../../features/agents/index.js';
import { gatherContext } from '../context/gather.js';
import type { HookCall } from './call.js';

export async function onPrompt(call: HookCall): Promise<Answer> {
  const { input, agent, store } = call;
  const summaries = await summariesFor(call);
  const notices = await store.update((state) => {
    if (input.isFromPerson) notePrompt(state, agent);
    return takeNotices(state);
  });
  return withNotices({ context: summaries }, notices);
}

/** A subagent's own hook cannot speak to its parent. The end of the parent's tool call can. */
export async function onSubagentReturn({ input, store }: HookCall): Promise<Answer> {
  const { agentId, isLaunchOnly } = input.called ?? {};
  if (isLaunchOnly) return {};
  const subagent = agentId && deriveAgentId({ sessionId: input.sessionId, agentId });
  return withNotices({}, await store.update((state) => takeNotices(state, subagent)));
}

export async function summariesFor({ input, agent, store }: HookCall): Promise<string> {
  const isEnabled = (await store.readAnyStart(agent))?.terms?.isEnabled;
  return (await gatherContext({ prompt: input.prompt, isEnabled })).context;
}
