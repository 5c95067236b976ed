// A gate's command, and then the question of whose its failures are.
import { assignBlame, blameDiagnostics, type BlameQuery } from '../features/blame/index.js';
import { mirrorIgnoredFiles } from '../features/checkout/index.js';
import {
  type Gate,
  type GateEvidence,
  type GateOptions,
  type GateResult,
  type GateSite,
  listBlameless,
  runGateCommand,
} from '../features/gates/index.js';
import type { OpenRun } from '../features/runs/index.js';

import { openExperiments } from './experiments.js';

/** A result that `isInDoubt` is to be tried again, so nobody is blamed for it. */
export async function runAndBlame(
  run: OpenRun,
  gate: Gate,
  given: GateSite,
  isInDoubt?: (result: GateResult) => boolean,
): Promise<GateEvidence> {
  const { record } = run;
  const isTest = gate.name === 'test';
  const site = { ...given, excuses: { ...given.excuses, blameless: undefined } };
  const evidence = await runGateCommand(site, gate, {});
  if (isTest) record.blameless = undefined;
  if (isInDoubt?.(evidence.result)) return evidence;
  if (evidence.result.status !== 'failed' && evidence.result.excused.length === 0) return evidence;

  const { query, publishLog } = describeBlame(run, gate, site);

  const blamed = await assignBlame(query, gate, evidence);
  if (isTest) record.blameless = listBlameless(evidence.report);
  await publishLog(`${gate.name}-blame.log`);
  return blamed;
}

/** For a try of some other tree, such as a fixer's attempt. What the run has already excused stays excused. */
export async function runAsBlamed(
  run: OpenRun,
  gate: Gate,
  site: GateSite,
  options: GateOptions,
): Promise<GateEvidence> {
  const evidence = await runGateCommand(site, gate, options);
  if (gate.name === 'test' || evidence.result.status !== 'failed') return evidence;
  return blameDiagnostics(describeBlame(run, gate, site).query, gate, evidence, { isAside: true });
}

function describeBlame(run: OpenRun, gate: Gate, site: GateSite) {
  const { query: common, runGate, publishLog } = openExperiments(run, gate, site);
  const { mergedOnto } = run.record;
  const query: BlameQuery = {
    ...common,
    ...(mergedOnto && { base: { rev: mergedOnto, source: 'head' }, tasks: [] }),
    isMerge: mergedOnto !== undefined,
    folder: site.folder,
    mask: site.mask,
    rerun: (which, focus) => runGate(which, { focus }),
    laboratory: {
      ...common.laboratory,
      async layOut(tree) {
        const side = await common.laboratory.layOut(tree);
        // A test that is red only because an agent's worktree lacks one of the user's files must not look old.
        if (run.origin.root !== run.repository.root) await mirrorIgnoredFiles(run.origin, side);
        return side;
      },
    },
  };
  return { query, publishLog };
}
