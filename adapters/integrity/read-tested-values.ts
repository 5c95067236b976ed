import type { SgNode } from '@ast-grep/napi';
import type { Constant } from '../../core/integrity/constant.js';
import { matchesOf } from '../../core/integrity/patterns.js';
import type { TestedValues } from '../../core/integrity/tested-values.js';
import type { SourceText } from '../../core/source.js';
import { readCode, type Code } from './code.js';
import { constantOf } from './constants.js';
import { callOf } from './shapes.js';

const TEST_VOCABULARY =
  /^(?:assert|expect|to[A-Z]|(?:deep|strict|not)\w*Equal|[Ee]qual|(?:it|test|describe|suite|context|Run|parametrize|raises|throws|rejects)$|$|require$|Errorf?$|Fatalf?$)/;
const PROVOKED_ERROR =
  /\b(?:throw|raise) \w|\bside_effect\b|\breject\(|\bmockRejected|\b(?:then|do)Throw\(|\b1 ?\/ ?0\b/;
const LITERAL = /"([^"\n]*)"|'([^'\n]*)'|\d+(?:\.\d+)?/;

/** The literals of the failing tests, and of the tests that live in the files under repair. */
export async function readTestedValues(tests: SourceText[], sources: Code[]): Promise<TestedValues> {
  const provokesErrors = tests.some(({ text }) => PROVOKED_ERROR.test(text));
  const tested: TestedValues = { all: [], calls: [], inputs: [], provokesErrors };
  for (const { path, text } of tests) {
    const code = await readCode(path, text);
    if (code) addParsed(tested, code);
    else addUnparsed(tested, text);
  }
  for (const code of sources) {
    for (const part of code.rules.inlineTests?.(code.root) ?? []) addUnparsed(tested, part.tests);
  }
  return tested;
}

function addParsed(tested: TestedValues, code: Code): void {
  const valuesOf = (nodes: SgNode[]) =>
    nodes.map((node) => constantOf(code, node)).filter((value) => value !== undefined);
  tested.all.push(...valuesOf([...code.all('string'), ...code.all('number'), ...code.all('list')]));
  for (const call of code.all('call')) {
    const { name, inputs } = callOf(code, call);
    const values = valuesOf(inputs);
    tested.all.push(...values);
    if (TEST_VOCABULARY.test(name)) continue;
    tested.calls.push(values);
    const nested = valuesOf(inputs.flatMap((input) => code.within(input, 'string')));
    tested.inputs.push(...textsOf([...values, ...nested]));
    tested.all.push(values.flat());
  }
}

/** Doctests and data files have no syntax tree, and macros have no calls: brackets stand in for both. */
function addUnparsed(tested: TestedValues, text: string): void {
  tested.all.push(...literalsIn(text));
  for (const [group] of matchesOf(/\([^()]*\)|\[[^[\]]*\]/, text)) {
    const values = literalsIn(group);
    tested.all.push(values.flat());
    if (!group.startsWith('(')) continue;
    tested.calls.push(values);
    tested.inputs.push(...textsOf(values));
  }
}

function literalsIn(text: string): Constant[] {
  return matchesOf(LITERAL, text).map(([number, double, single]) => [double ?? single ?? Number(number)]);
}

function textsOf(values: Constant[]): string[] {
  return values.flat().filter((value) => typeof value === 'string');
}
