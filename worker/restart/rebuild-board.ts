import path from 'node:path';
import { readCheckoutState } from '../../features/checkout/index.js';
import type { Board, UnitStanding } from '../../features/dispatch/index.js';
import { readManifest } from '../../features/report/index.js';
import { type Assignment, childRunId, OpenRun, type StoredVerdict } from '../../features/runs/index.js';
import { isOpen } from '../../features/verdict/index.js';
import { git } from '../../platform/git/git.js';
import { sentinelRef } from '../../platform/git/own-refs.js';

/** Where each unit of a dispatch stands, by what is on disk. */
export async function rebuildBoard(parent: OpenRun, assignments: Assignment[]): Promise<Board> {
  const units: UnitStanding[] = [];
  for (const [unit, { id }] of assignments.entries()) units.push(await findStanding(parent, unit, id));
  return { units, queue: [], halves: [] };
}

async function findStanding(parent: OpenRun, unit: number, id: string): Promise<UnitStanding> {
  const runId = childRunId(parent.request.runId, unit);
  const open = await OpenRun.open(parent.home, runId);
  if (open) {
    const { paused, agent } = open.record;
    const isUnavailable = paused && agent?.unavailable !== undefined;
    return { state: paused ? 'paused' : 'working', worktree: readUnitNumber(agent), isUnavailable };
  }

  const hasLanded = (await parent.recall<StoredVerdict>(`verdict-${unit}`))?.kind === 'landed';
  const manifest = await readManifest(parent.origin.root, id, runId).catch(() => undefined);
  if (manifest && !isOpen(manifest.final_result)) {
    // After an error the worktree may hold what its branch does not, so it is neither used again nor removed.
    const worktree = manifest.final_result === 'ERROR' && !hasLanded ? readUnitNumber(manifest.agent) : undefined;
    return { state: 'ended', finalResult: manifest.final_result, hasLanded, worktree };
  }
  // `git clean` removes manifests, but not the list of passes, nor the refs that show that an agent has worked.
  if (hasLanded) {
    const hasPassed = (await readCheckoutState(parent.origin)).passed.includes(id);
    return { state: 'ended', finalResult: hasPassed ? 'PASSED' : 'ERROR', hasLanded };
  }
  const saved = await git(parent.origin, ['for-each-ref', '--count=1', sentinelRef(`runs/${runId}/`)]);
  return saved ? { state: 'ended', finalResult: 'ERROR' } : { state: 'waiting' };
}

function readUnitNumber(agent?: { worktree: string } | null): number | undefined {
  return agent ? Number(path.basename(agent.worktree)) : undefined;
}
