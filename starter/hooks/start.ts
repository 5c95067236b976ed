import { type Answer, isGated, startAfresh } from '../../features/agents/index.js';
import { takeSnapshot, updateCheckoutState } from '../../features/checkout/index.js';
import { readErrorMessage } from '../../platform/errors.js';
import { oneLine } from '../../platform/text/plain-text.js';
import type { HookCall } from './call.js';
import { summariesFor } from './news.js';

/** Records where the agent begins, and gives it the summaries. */
export async function onStart(call: HookCall): Promise<Answer> {
  const problem = await recordStart(call).catch(
    (error: unknown) => `The start was not recorded: ${readErrorMessage(error)}`,
  );
  return { context: await summariesFor(call), message: problem && oneLine(`Sentinel: ${problem}`, 1000) };
}

/** Returns what the user should know, if anything. */
async function recordStart(call: HookCall): Promise<string | undefined> {
  const { input, agent, repository, store } = call;
  if (await store.readStart(agent)) {
    // A subagent that its parent sends back to work keeps its start, and gets a new round.
    if (input.agentId) await store.update((state) => startAfresh(state, agent));
    return undefined;
  }
  // The tree may hold unverified work already, so this is no start.
  if (input.isContinued) return undefined;

  let problem: string | undefined;
  const [rev, terms] = await Promise.all([
    takeSnapshot(repository, { isKept: true }),
    import('./pin.js')
      .then(({ pinTerms }) => pinTerms(call))
      .catch(
        (error: unknown) => void (problem = `${readErrorMessage(error)} The agent is judged by an earlier config.`),
      ),
  ]);
  const base = !terms || isGated(terms) ? { rev, source: 'task_start' as const } : undefined;
  await store.writeStart(agent, { format_version: 1, base, terms });
  if (!input.agentId) await forgetOldSessions(call);
  return problem;
}

async function forgetOldSessions({ repository, store }: HookCall): Promise<void> {
  const agents = await store.pruneOthers();
  if (agents.length === 0) return;
  await updateCheckoutState(repository, (state) => {
    for (const agent of agents) delete state.unfinished[agent];
    state.passed = state.passed.filter((id) => !agents.includes(id));
  });
}
