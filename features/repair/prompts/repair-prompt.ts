import type { LazySource } from '../../../platform/files/source.js';
import type { Prompt } from '../../../platform/models/model.js';
import { estimateTokens, fitToTokens, promptTokens } from '../../../platform/models/tokens.js';
import { type Masker, masksIn } from '../../../platform/secrets/masker.js';
import { clipMiddle, oneLine } from '../../../platform/text/plain-text.js';
import type { LineRange, ShownSource } from '../../retrieval/index.js';
import { describeExamples } from '../fix-memory/examples.js';
import type { Fix } from '../fix-memory/fix.js';
import { resolvePath } from '../replies/block-path.js';
import type { Spectrum } from '../spectrum.js';
import { failsToBuild } from '../trace-failure.js';
import { BREADTH, chooseAllViews, renderSection, type Sources } from './breadth.js';
import type { Located } from './call-graph.js';
import { describeCallees } from './callees.js';
import { Codebase } from './codebase.js';
import { describeFailure, distinctSymptoms, type Failure, listSymptoms, type Symptom } from './failure.js';
import { type FaultSearch, locateFault } from './locate-fault.js';
import { findName } from './find-names.js';
import { describeLeftOut } from './left-out.js';
import { describeMissingNames, type MissingName, undefinedNamesIn } from './missing-names.js';
import {
  closingRequest,
  describeAttempts,
  type EarlierAttempt,
  type EditFormat,
  needsAnotherQuestion,
  needsVariety,
  systemPrompt,
} from './repair-instructions.js';
import { composeRewrite, findRewritable } from './rewrite.js';
import { isFragmentary, type View } from './source-view.js';
import { CONVINCING_SCORE, sortByWorth, type Suspect } from './suspects.js';
import { sliceLines } from './test-excerpts.js';

export type { EditFormat, ShownSource };

export interface RepairPromptInput {
  /** Every file that git does not ignore. Nothing else reaches the model. */
  files: LazySource[];
  root: string;
  task?: { id: string; text: string; files: string[] };
  /** The task's change. */
  changedLines: Record<string, LineRange[]>;
  /** Trimmed. The old lines that it edited, deleted or moved. */
  removedLines?: Set<string>;
  failure: Failure;
  trace?: FaultSearch['trace'];
  attempts: EarlierAttempt[];
  /** Earlier repairs of similar failures. */
  examples?: Fix[];
  /** Files that the fixer asked to see. */
  requested: string[];
  format: EditFormat;
  budgetTokens: number;
  masker: Masker;
}

export interface RepairPrompt {
  prompt: Prompt;
  shown: ShownSource[];
  /** The likeliest first. */
  suspects: Suspect[];
  /** The function that the model is to write afresh, without seeing its code. */
  rewrites?: string;
}

interface Material extends Sources {
  symptoms: Symptom[];
  quoted: Symptom[];
  callees: Located[];
  missing: MissingName[];
  spectrum?: Spectrum;
}

/** The most that each may take of the budget. What they leave goes to the code. */
const SHARES = { task: 0.08, failure: 0.2, attempts: 0.12, examples: 0.12 };
const CLOSING_TOKENS = 60;
const MAX_SUSPECTS = 60;
const MIN_BUDGET_TOKENS = 100;

export async function buildRepairPrompt(input: RepairPromptInput): Promise<RepairPrompt> {
  const material = await gather(input);
  // Sizes are only estimated while choosing, so the result is measured, and composed again when it is over.
  for (let tokens = input.budgetTokens; ; tokens = Math.floor(tokens * 0.9)) {
    const built = askForRewrite(input, material, tokens) ?? compose(input, material, tokens);
    if (promptTokens(built.prompt) <= input.budgetTokens || !(tokens > MIN_BUDGET_TOKENS)) return built;
  }
}

async function gather({
  files,
  root,
  task,
  changedLines,
  failure,
  trace,
  attempts,
  requested,
  format,
  masker,
}: RepairPromptInput): Promise<Material> {
  const codebase = new Codebase(files);
  const symptoms = listSymptoms(failure, root, masker.mask);
  const quoted = distinctSymptoms(symptoms, BREADTH[format].maxSymptoms);
  const undefinedNames = undefinedNamesIn(quoted);
  const isErrorAtFault = failsToBuild(failure.report) || undefinedNames.length > 0;
  const search = { symptoms, quoted, task, changedLines, isErrorAtFault, trace };
  const { tests, suspects: ranked, callees, spectrum } = await locateFault(codebase, search);
  // Every second attempt that fails widens the search.
  const misses = attempts.filter(({ outcome }) => outcome !== 'kept').length;
  const best = ranked[0]?.score ?? 0;
  const certainty = Math.min(1, best / CONVINCING_SCORE);
  const widening = 3 ** Math.floor(misses / 2);
  const minScore = (best * certainty * BREADTH[format].minScoreShare) / widening;
  const entered = ranked.filter(({ isEntered }) => isEntered).slice(0, BREADTH[format].entered * widening);
  const suspects = sortByWorth(
    ranked.filter((suspect) => suspect.score >= minScore || entered.includes(suspect)).slice(0, MAX_SUSPECTS),
  );
  const asked = await codebase.readOutlines(requested.map((path) => resolvePath(path, codebase.paths)).reverse());
  return {
    symptoms,
    quoted,
    callees,
    spectrum,
    missing: await Promise.all(undefinedNames.map((name) => findName(codebase, name, ranked[0]?.path ?? ''))),
    tests,
    suspects,
    requested: [...asked].map(([path, { text }]) => ({
      path,
      lines: [1, text.split('\n').length],
      focus: ranked.find((suspect) => suspect.path === path)?.lines[0],
    })),
    outlines: await codebase.readOutlines([
      ...asked.keys(),
      ...[...tests, ...suspects, ...callees].map(({ path }) => path),
    ]),
  };
}

/** Once in a run, and only after a small model has had a try at mending the same function. */
function askForRewrite(input: RepairPromptInput, material: Material, tokens: number): RepairPrompt | undefined {
  const { attempts, format, masker } = input;
  const [top] = material.suspects;
  const last = attempts.at(-1);
  const hasTried = top && last?.suspect?.path === top.path && last.suspect.lines[0] === top.lines[0];
  if (format !== 'whole' || !hasTried || attempts.some(({ isRewrite }) => isRewrite)) return undefined;
  const target = findRewritable(material, material.spectrum, input);
  const built = target && composeRewrite(material, target, { goal: describeTask(input, tokens), tokens, masker });
  if (!built) return undefined;
  const shown = listShown(built.views).map((view) =>
    view.path === target.path ? { ...view, target: target.lines } : view,
  );
  return { prompt: built.prompt, shown, suspects: material.suspects, rewrites: target.symbol };
}

function describeTask({ task, masker: { mask } }: RepairPromptInput, tokens: number): string {
  if (!task) return '';
  return `# Task ${oneLine(task.id)}\n\n${fitToTokens(tokens * SHARES.task, (length) => clipMiddle(mask(task.text), length))}`;
}

function listShown(views: View[]): ShownSource[] {
  return views.map(({ path, editable, lines }) => ({ path, editable, ...(lines && { lines }) }));
}

function compose(input: RepairPromptInput, material: Material, tokens: number): RepairPrompt {
  const { format, masker } = input;
  const { mask } = masker;
  const system = systemPrompt(format);
  const goal = describeTask(input, tokens);
  const names = describeMissingNames(material.missing);
  const failure = fitToTokens(tokens * SHARES.failure, (length) =>
    describeFailure(mask(input.failure.command), material.symptoms, material.quoted, length),
  );
  const masked = input.attempts.map((attempt) => ({
    ...attempt,
    why: mask(attempt.why),
    patch: mask(attempt.patch ?? ''),
  }));
  const attempts = fitToTokens(tokens * SHARES.attempts, (length) => describeAttempts(masked, length));
  const examples = fitToTokens(tokens * SHARES.examples, (length) => describeExamples(input.examples ?? [], length));
  // The attempts' whole share is set aside. If the code gave way as they grew, no prompt would match the cached one.
  const reserved = CLOSING_TOKENS + (input.attempts.length > 0 ? tokens * SHARES.attempts : 0);
  const views = chooseAllViews(
    material,
    BREADTH[format],
    tokens - estimateTokens(system + goal + failure + names + examples) - reserved,
  );
  // A secret that one file names may stand unnamed in another, so all are learned before any is shown.
  for (const { file } of views) mask(file.text);
  const callees = describeCallees(
    material.callees.filter((callee) => hasNoSecret(callee, material, mask)),
    views,
  );
  const leftOut = describeLeftOut(material.suspects, views);
  const stable = mask(
    [
      goal,
      renderSection('# Source code', views, true, mask),
      callees,
      leftOut,
      renderSection('# Tests', views, false, mask),
      failure,
      names,
      examples,
    ]
      .filter(Boolean)
      .join('\n\n'),
  );
  const known = views.map(({ path }) => path);
  const withheld = input.requested
    .filter((path) => !known.includes(resolvePath(path, known)))
    .map((path) => oneLine(path, 100));
  const rest = [
    withheld.length > 0 && `These cannot be shown, being missing, private or too large: ${withheld.join(', ')}.`,
    attempts,
    closingRequest(format, {
      masks: masksIn(stable).length > 0,
      oneLine: needsAnotherQuestion(input.attempts),
      // The name may be a slip for another, which the next attempt is free to correct.
      missingImports:
        input.attempts.length > 0
          ? []
          : material.missing.flatMap(({ name, sources }) => (sources.length > 0 ? name : [])),
      searchBlocks: views.some((view) => view.editable && isFragmentary(view)),
    }),
  ];
  const user = [stable, mask(rest.filter(Boolean).join('\n\n'))].join('\n\n');
  return {
    // Caching costs extra, and most repairs take one call.
    prompt: {
      system,
      user,
      ...(input.attempts.length > 0 && { stableLength: stable.length }),
      ...(needsVariety(input.attempts) && { wantsVariety: true }),
    },
    shown: listShown(views),
    suspects: material.suspects,
  };
}

/** A signature is shortened, and a secret in it would no longer be recognised. */
function hasNoSecret({ path, definition }: Located, { outlines }: Material, mask: Masker['mask']): boolean {
  const text = outlines.get(path)?.text ?? '';
  return sliceLines(mask(text), definition.lines) === sliceLines(text, definition.lines);
}
