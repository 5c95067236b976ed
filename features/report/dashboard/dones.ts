// Each time that work was handed in as done, and whether that was true.
import type { AgentRun } from '../../runs/index.js';
import { type Fault, isPass } from '../../verdict/index.js';
import { findFault } from '../find-fault.js';
import type { Manifest } from '../manifest.js';
import type { Done } from './api.js';

export function listDones(manifest: Manifest): Done[] {
  const { agent: work, client = null, final_result: finalResult } = manifest;
  if (work) {
    return work.runs.flatMap((run) => {
      const fault = readAgentFault(run);
      return fault === undefined ? [] : { agent: run.agent ?? work.type, fault };
    });
  }
  if (finalResult === 'RUNNING') return [];
  const fault = findFault(manifest) ?? null;
  return fault || isPass(finalResult) ? [{ agent: client, fault }] : [];
}

/** Undefined when the agent crashed or ran out of time, or its work got no verdict. */
function readAgentFault({ outcome, error, fault = 'unrecorded' }: AgentRun): Fault | null | undefined {
  // A crashed run takes the outcome of the gates when a person approves what it left.
  if (error !== undefined) return undefined;
  if (outcome === 'failed') return fault ?? undefined;
  if (outcome === 'empty') return 'no_work';
  // Work that clashes with another task's had passed by itself.
  return outcome === 'passed' || outcome === 'conflict' || outcome === 'red_merge' ? null : undefined;
}
