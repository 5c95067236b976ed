import {
  type Answer,
  describeBlock,
  describeEscalation,
  describeSkippedGates,
  describeStillFailing,
  noteEscalation,
  noteFailure,
  noteForParent,
  notePass,
  type Terms,
} from '../../features/agents/index.js';
import { type Base, takeSnapshot } from '../../features/checkout/index.js';
import { describeFailure } from '../../features/dispatch/index.js';
import { callOnEscalate, type Manifest } from '../../features/report/index.js';
import { runFolder } from '../../features/runs/index.js';
import { DEFAULT_AGENT_TYPE, resolveAgent } from '../../platform/config/agents.js';
import { listExcused } from '../../features/gates/index.js';
import { readErrorMessage, UserError } from '../../platform/errors.js';
import { oneLine } from '../../platform/text/plain-text.js';
import { listSome } from '../../platform/text/wording.js';
import type { HookCall } from './call.js';
import { runGates } from './run-gates.js';

interface Trial {
  base: Base;
  terms: Terms;
  conditions: string;
}

/** Runs the gates, and then lets the agent go, blocks it or escalates. Throws when there is no verdict. */
export async function verifyAgentWork(call: HookCall, { base, terms, conditions }: Trial): Promise<Answer> {
  const manifest = await runGates(call, base, terms);
  const { result, final_result: finalResult, tree, reason } = manifest;
  if (tree && (result === 'PASS' || finalResult === 'DEFERRED')) return accept(call, manifest, { conditions, tree });
  if (tree && ['SENTINEL_FAILURE', 'PLACEHOLDERS'].includes(finalResult)) return refuse(call, terms, manifest, tree);
  throw new UserError(reason);
}

async function accept(call: HookCall, manifest: Manifest, pass: { conditions: string; tree: string }): Promise<Answer> {
  const { input, agent, store } = call;
  const { gates, reason, warnings } = manifest;
  // A gate that the config spares is skipped without a warning.
  const skips = warnings.filter((text) =>
    gates.some((gate) => gate.status === 'skipped' && text.includes(gate.reason)),
  );
  const isAlarm = skips.length > 0;
  await store.update((state) => {
    notePass(state, agent, pass);
    if (!isAlarm) delete state.relayed;
    // Its parent's stop may rest on this pass, and then say nothing.
    else if (input.agentId) noteForParent(state, { agent, text: describeSkippedGates(input, skips) });
  });
  const excused = gates.flatMap(listExcused);
  const known = excused.length > 0 ? [`Known failures: ${listSome(excused)}`] : [];
  return { message: [`Sentinel: ${reason}`, ...known, ...warnings].map((line) => oneLine(line)).join('\n'), isAlarm };
}

async function refuse(call: HookCall, terms: Terms, manifest: Manifest, judged: string): Promise<Answer> {
  const { client, input, agent, repository, store, signal } = call;
  const { maxRetries: wanted, onEscalate } = resolveAgent(terms.config, input.agentType ?? DEFAULT_AGENT_TYPE);
  const maxRetries = Math.min(wanted, client.mostBlocks?.(process.env) ?? Infinity);
  const failure = { description: describeFailure(manifest), report: `${runFolder(agent, manifest.run_id)}/summary.md` };
  const count = await store.update((state) => noteFailure(state, agent));
  if (count <= maxRetries) return { block: describeBlock(failure, count, maxRetries) };

  const isFirst = count === maxRetries + 1;
  const text = isFirst ? describeEscalation(input, failure, maxRetries) : describeStillFailing(input, failure);
  // The gates may have left files behind, and the next stop will see those.
  const trees = [judged, await takeSnapshot(repository)];
  await store.update((state) => {
    noteEscalation(state, agent, trees);
    if (input.agentId && isFirst) noteForParent(state, { agent, text });
  });
  if (!isFirst || !onEscalate) return { message: text, isAlarm: true };

  const escalation = { origin: repository, id: agent, runId: manifest.run_id, worktree: repository.root, signal };
  const problem = await callOnEscalate(onEscalate, escalation).catch(
    (error: unknown) => `on_escalate did not finish: ${readErrorMessage(error)}`,
  );
  return { message: problem ? `${text}\n${problem}` : text, isAlarm: true };
}
