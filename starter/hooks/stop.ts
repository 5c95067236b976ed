// Most stops need no run, so nothing heavy is imported here.
import {
  type Answer,
  claimRelay,
  describeUnverified,
  digestValue,
  isGated,
  noteForParent,
  notePass,
  relayThroughAgent,
  takeNotices,
  type Terms,
  withNotices,
} from '../../features/agents/index.js';
import {
  type Base,
  findTaskFile,
  ownFileMatcher,
  recallSnapshot,
  takeWholeSnapshot,
} from '../../features/checkout/index.js';
import { readErrorMessage } from '../../platform/errors.js';
import { diffTrees } from '../../platform/git/trees.js';
import { plural } from '../../platform/text/plain-text.js';
import type { HookCall } from './call.js';

const STILL_ESCALATED = 'Sentinel: the work still fails. Nothing has changed since it was reported.';

/** The main agent's stop is also the last chance to tell it how its background subagents ended. */
export async function onStop(call: HookCall): Promise<Answer> {
  const { client, store } = call;
  const answer = withNotices(await gateAgent(call), await store.update((state) => takeNotices(state)));
  if (!client.hidesMessages) return answer;
  const alarm = answer.isAlarm && !answer.block ? answer.message : undefined;
  return (await store.update((state) => claimRelay(state, alarm))) ? relayThroughAgent(answer) : answer;
}

export async function gateAgent(call: HookCall): Promise<Answer> {
  const { input, agent, store } = call;
  try {
    const recorded = await store.readStart(agent);
    if (!recorded && input.isHousekeeping) return {};
    const { base, terms } = recorded?.terms
      ? { base: recorded.base, terms: recorded.terms }
      : await (await import('./pin.js')).recoverStart(call, recorded);
    return base && isGated(terms) ? await gateWork(call, base, terms) : {};
  } catch (error) {
    const text = describeUnverified(input, readErrorMessage(error));
    if (input.agentId) await store.update((state) => noteForParent(state, { agent, text }));
    return { message: text, isAlarm: true };
  }
}

async function findTree({ repository }: HookCall): Promise<string> {
  return (await recallSnapshot(repository)) ?? takeWholeSnapshot(repository, { isKept: true });
}

async function gateWork(call: HookCall, base: Base, terms: Terms): Promise<Answer> {
  const { input, agent, repository, store } = call;
  const [tree, { passes, escalations }] = await Promise.all([findTree(call), store.readState()]);
  const isOwnFile = ownFileMatcher(terms.ownFiles);
  const isAmong = async (trees: string[]) => {
    if (trees.includes(tree)) return true;
    for (const each of trees) {
      // A tree that git has since collected matches nothing.
      const edits = await diffTrees(repository, each, tree).catch(() => undefined);
      if (!edits?.every(({ path }) => isOwnFile(path))) continue;
      // A new tick is a new claim.
      const ofTasks = edits.find(({ path }) => path === findTaskFile(terms.ownFiles));
      if (!ofTasks || !(await (await import('./ticks.js')).ticksTask(repository, ofTasks))) return true;
    }
    return false;
  };

  const conditions = digestValue([repository.root, base.rev, terms]);
  if (await isAmong([base.rev, ...passes.filter((pass) => pass.conditions === conditions).map((pass) => pass.tree)])) {
    await store.update((state) => notePass(state, agent));
    return {};
  }
  const isMain = input.agentId === undefined;
  if (await isAmong(escalations.filter((each) => isMain || each.agent === agent).flatMap(({ trees }) => trees))) {
    return { message: STILL_ESCALATED };
  }
  // Their edits are half done. The main agent stops again once they have ended.
  if (isMain && input.busySubagents) {
    return { message: `Sentinel: not verified yet, with ${plural(input.busySubagents, 'subagent')} still at work.` };
  }
  const { verifyAgentWork } = await import('./verdict.js');
  return verifyAgentWork(call, { base, terms, conditions });
}
