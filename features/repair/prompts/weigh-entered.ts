// How likely each function is to hold the fault, by what the probes saw. The weights were fitted on the repair benchmark.
import { covers, type Definition, type LineRange, type Outline, overlaps, sliceSpan } from '../../retrieval/index.js';
import type { Sighted, Spectrum } from '../spectrum.js';
import { listCalledNames, takeCallName, withoutCommentsAndStrings } from './references.js';

/** From 0 to 1 against the likeliest, if a failing test entered it. `cleared` if none can have. */
export type Observation = number | 'cleared' | 'unsure';

interface Entered extends Sighted {
  definition: Definition;
  code: string;
  calls: Set<string>;
}

/** One fault explains every failure, so a function that some failing tests never entered is far less likely. */
const EXPLAINED_POWER = 8;
const CHANGED_FACTOR = 5;
/** A test that fails prints its values, and so enters the functions that present them. */
const PRESENTATION_FACTOR = 0.05;
/** Of a caller and a callee that the tests cannot tell apart, the callee does the work. */
const HELPER_FACTOR = 4;
/** A function that only passes its arguments on has little in which to be wrong. */
const DECISION = /\b(?:if|for|while|match|switch|case|await|and|or|not)\b| (?:[-+*/%<>?^&|]|[<>=!]==?|&&|\|\||[-+]=) /g;
const MOST_DECISIONS = 8;

/** A function of a file without probes has no entry. */
export function observeFunctions(
  files: Map<string, Outline>,
  spectrum: Spectrum,
  changedLines: Record<string, LineRange[]>,
): Map<Definition, Observation> {
  const observations = new Map<Definition, Observation>();
  const entered: Entered[] = [];
  for (const path of spectrum.files) {
    const file = files.get(path);
    const sighted = spectrum.functions.filter((each) => each.path === path);
    for (const definition of file?.definitions.filter(({ kind }) => kind === 'function') ?? []) {
      const seen = sighted.find(({ lines }) => covers(definition.lines, lines));
      observations.set(definition, seen?.isUnsure ? 'unsure' : 'cleared');
      if (!file || !seen?.failing) continue;
      const code = sliceSpan(file, definition);
      entered.push({
        ...seen,
        definition,
        code,
        calls: new Set(listCalledNames(code.replace(definition.signature, ''))),
      });
    }
  }
  const weigh = (each: Entered) => {
    const isChanged = changedLines[each.path]?.some((range) => overlaps(range, each.definition.lines));
    return (
      (each.failing / spectrum.failing) ** EXPLAINED_POWER *
      weighPassingTests(each) *
      (1 + Math.min(withoutCommentsAndStrings(each.code).match(DECISION)?.length ?? 0, MOST_DECISIONS)) *
      (entered.some((caller) => isHelperOf(each, caller)) ? HELPER_FACTOR : 1) *
      (isChanged ? CHANGED_FACTOR : each.isExempt ? PRESENTATION_FACTOR : 1)
    );
  };
  const weights = new Map(entered.map((each) => [each.definition, weigh(each)]));
  const highest = Math.max(...weights.values());
  for (const [definition, weight] of weights) observations.set(definition, weight / highest);
  return observations;
}

/** Passing tests speak for a function, but less so if its failing tests all take a branch that few of them do. */
function weighPassingTests({ failing, passing, branches = [] }: Sighted): number {
  const shared = branches.filter((branch) => branch.failing === failing && !branch.isUnsure);
  const fewest = Math.min(passing, ...shared.map((branch) => branch.passing));
  return (failing / (failing + passing)) * (failing / (failing + fewest));
}

function isHelperOf(helper: Entered, caller: Entered): boolean {
  const isAsSuspect = helper.failing === caller.failing && helper.passing <= caller.passing;
  return helper !== caller && isAsSuspect && caller.calls.has(takeCallName(helper.definition.name));
}
