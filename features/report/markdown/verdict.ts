// A run's verdict for the people who read a pull request.
import { markdownCode, markdownProse, oneLine, plural } from '../../../platform/text/plain-text.js';
import { formatPlace, listSome } from '../../../platform/text/wording.js';
import { type GateResult, isRed } from '../../gates/index.js';
import { describeProof, FUNCTION_STATES, type Proof } from '../../proof/index.js';
import type { FinalResult } from '../../verdict/index.js';
import { explainBesideFindings } from '../build-manifest.js';
import type { Manifest } from '../manifest.js';
import { list, renderSections } from './sections.js';

/** It then fits a pull request's description or a comment, of 65,536 characters, and a job summary, of 1 MiB. */
const MOST_BYTES = 65_000;
const LONGEST_TEXT = 500;

const text = (given: string) => markdownProse(oneLine(given, LONGEST_TEXT));
const code = (given: string) => markdownCode(oneLine(given, LONGEST_TEXT));

const HEADLINES: Record<FinalResult, string> = {
  PASSED: '✅ Passed',
  PASSED_WITH_CASCADE: '✅ Passed, with a repair that is over budget',
  SKIPPED: '⏩ Not checked',
  DEFERRED: '⏩ Not verified until a later task',
  SENTINEL_FAILURE: '❌ Failed',
  PLACEHOLDERS: '❌ Blocked by the scan',
  ERROR: '❓ Could not verify',
  WAITING: '✋ Waiting for a decision',
  HALTED: '🛑 Halted',
  OVERRIDDEN: '❗ Promoted by a person, without a pass',
  RUNNING: '🔄 Still running',
};

/** What a reviewer should look at comes first. */
const STATE_ORDER = ['never_run', 'unchecked', 'unknown', 'run', 'checked'] as const;

/** `members` are the tasks of a wave or a dispatch. Those of a dispatch had gates of their own, and so have evidence. */
export function renderVerdict(manifest: Manifest, members: Manifest[] = []): string {
  const tasks = list(
    'Tasks',
    members
      .toSorted((one, other) => Number(one.result === 'PASS') - Number(other.result === 'PASS'))
      .map((member) => `${code(member.task_id)}: ${writeHeadline(member)}`),
  );
  const [opening = '', ...rest] = [manifest, ...members.filter(({ agent }) => agent)]
    .flatMap((run) => outline(run, run === manifest ? tasks : undefined))
    .flatMap((section) => section || []);
  return fit(opening, rest);
}

function outline(manifest: Manifest, tasks?: string) {
  const { proof, gates, children } = manifest;
  const sections = renderSections(manifest, { text, code });
  const subject = manifest.task_id === 'WORKTREE' ? 'Sentinel' : `Sentinel, ${code(manifest.task_id)}`;
  const heading = `## ${subject}: ${writeHeadline(manifest)}`;
  const ending = `${sections.base ?? ''} Run ${code(manifest.run_id)}.`.trim();
  // Its gates and its evidence speak of code that is gone.
  if (manifest.undone_at) return [heading, tasks, ending];
  return [
    `${heading}\n\n${text(explainBesideFindings(manifest))}`,
    tasks,
    sections.blockingFindings,
    sections.failingTests,
    sections.gateOutput,
    !children &&
      list(
        'Gates',
        gates.map((gate) => describeGate(gate, proof)),
      ),
    ...(proof ? listEvidence(proof) : []),
    sections.knownFailures,
    sections.warnings,
    sections.notChecked,
    sections.silencedFindings,
    sections.breakingChanges,
    list('Repaired by Sentinel', sections.repairedFiles),
    ending,
  ];
}

function writeHeadline({ final_result: finalResult, undone_at: undone }: Manifest): string {
  return undone ? '⏪ Not verified, since its repair was taken back' : HEADLINES[finalResult];
}

function describeGate(gate: GateResult, proof: Manifest['proof']): string {
  const { name, status, command, reason } = gate;
  const mark = isRed(gate) ? '❌' : status === 'passed' ? '✅' : '➖';
  const said = name === 'proof' && proof && isRed(gate) ? describeProof(proof) : reason;
  return `${mark} **${text(name)}**${command ? ` (${code(command)})` : ''}: ${status === 'skipped' ? 'did not run: ' : ''}${text(said)}`;
}

function listEvidence({ functions, claims, changed_expectations: expectations }: Proof) {
  const described = STATE_ORDER.flatMap((state) =>
    functions
      .filter((each) => each.state === state)
      .map(({ symbol, why, tests, ...place }) => {
        const entered = tests.length > 0 ? `. Entered by ${listSome(tests.map(code), 2)}` : '';
        return `${code(symbol)} at ${code(formatPlace(place))}: **${FUNCTION_STATES[state]}**${why ? ` (${text(why)})` : ''}${entered}`;
      }),
  );
  return [
    list('Changed Functions', described),
    list(
      'Claims',
      claims
        .toSorted((one, other) => Number(one.met) - Number(other.met))
        .map((claim) => `${claim.met ? '✅' : '❌'} ${code(claim.task)}: ${text(claim.text)}`),
    ),
    list('Changed Expectations', expectations.map(code)),
  ];
}

/** Whole sections only, since a cut could leave a fence open. What follows one that is left out goes with it. */
function fit(opening: string, sections: string[]): string {
  let page = opening;
  for (const [index, section] of sections.entries()) {
    const longer = `${page}\n\n${section}`;
    if (Buffer.byteLength(longer) > MOST_BYTES)
      return `${page}\n\nThere was no room for ${plural(sections.length - index, 'more section')}. The run's manifest.json has everything.\n`;
    page = longer;
  }
  return `${page}\n`;
}
