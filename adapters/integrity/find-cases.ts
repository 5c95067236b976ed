import type { SgNode } from '@ast-grep/napi';
import type { Constant } from '../../core/integrity/constant.js';
import type { Case } from '../../core/integrity/special-cases.js';
import { contains, fieldOf, type Code } from './code.js';
import { constantOf, definitionOf } from './constants.js';
import { callOf, conditionalOf, conditionalTesting, operationOf, outcomeOf, unwrap } from './shapes.js';

export interface FoundCase extends Case {
  node: SgNode;
  /** Equal for the cases of one chain, switch or table. */
  group: string;
}

interface Comparison {
  node: SgNode;
  subject: SgNode;
  keys: Constant[];
  /** Unset for equality. */
  match?: Case['match'];
  negated?: boolean;
}

const EQUALS =
  /^(?:equals?|equalsIgnoreCase|eq|is|isclose|Equal|EqualFold|DeepEqual|isDeepStrictEqual|isEqual|matches)$/;
const HOLDS =
  /^(?:includes|[cC]ontains|has|starts_?[wW]ith|ends_?[wW]ith|HasPrefix|HasSuffix|test|match|fullmatch|search)$/;
const MEASURE = /\b(?:len|length|size|count|sum|hash\w*|reduce|charAt|charCodeAt|slice|substring)\b|[-+*/^&[]/;

/** Every comparison with a literal, and every arm of a switch. */
export function findCases(code: Code): FoundCase[] {
  const comparisons = [
    ...code.all('operation').flatMap((node) => operatorComparison(code, node) ?? []),
    ...code.all('call').flatMap((node) => methodComparison(code, node) ?? []),
  ].filter(({ subject }) => !isRemainder(code, subject));
  const branches = comparisons.map((comparison) => {
    const { node, subject, keys, match } = comparison;
    const alongside = comparisons.filter((other) => areJoined(code, comparison, other));
    return {
      ...describe(code, node, subject, comparisons.some((other) => formWindow(comparison, other)) ? 'derived' : match),
      keys,
      result: resultOf(code, comparison),
      alongside: alongside.flatMap((other) => other.keys.slice(0, 1)),
    };
  });
  return [...branches, ...code.all('arm').flatMap((arm) => armCase(code, arm) ?? [])];
}

function describe(code: Code, node: SgNode, subject: SgNode, known?: Case['match']) {
  const text = unwrap(code, subject).text();
  const origin = definitionOf(code, text)?.text() ?? text;
  const match = known ?? (MEASURE.test(origin) ? 'derived' : 'whole');
  return { node, subject: text, group: text, match };
}

/** `n % 100 == 11` holds for endless inputs, so it is a rule. */
function isRemainder(code: Code, subject: SgNode): boolean {
  return /%\s*\d/.test(definitionOf(code, subject.text())?.text() ?? subject.text());
}

function operatorComparison(code: Code, node: SgNode): Comparison | undefined {
  const { operator, operands } = operationOf(code, node);
  const [left, right] = operands;
  if (!left || !right) return undefined;
  const negated = /!|not/.test(operator);
  if (/^(?:[!=]==?|is|is not)$/.test(operator)) return equality(code, node, left, right, negated);
  if (/^[<>]=?(?: [<>]=?)?$/.test(operator)) return bound(code, node, operands);
  return /^(?:not )?in$/.test(operator) ? membership(code, node, right, left, negated) : undefined;
}

function methodComparison(code: Code, node: SgNode): Comparison | undefined {
  const { name, receiver, inputs } = callOf(code, node);
  const [left, right] = inputs.length > 1 ? inputs : [receiver, inputs[0]];
  if (!left || !right) return undefined;
  if (EQUALS.test(name)) return equality(code, node, left, right, false);
  return HOLDS.test(name) ? membership(code, node, left, right, false) : undefined;
}

function equality(code: Code, node: SgNode, left: SgNode, right: SgNode, negated: boolean): Comparison | undefined {
  const [a, b] = [constantOf(code, left), constantOf(code, right)];
  if (b && !a) return { node, subject: left, keys: [b], negated };
  return a && !b ? { node, subject: right, keys: [a], negated } : undefined;
}

function bound(code: Code, node: SgNode, operands: SgNode[]): Comparison | undefined {
  const values = operands.map((operand) => constantOf(code, operand));
  const subject = operands[values.indexOf(undefined)];
  const keys = values.filter((value) => value !== undefined);
  return subject && keys.length > 0 ? { node, subject, keys, match: 'bound' } : undefined;
}

/** `x > 1899 && x < 1901`, or Python's chained form, is an equality in disguise. */
function formWindow(one: Comparison, other: Comparison): boolean {
  const together =
    one.match === 'bound' && other.match === 'bound' && one.node.parent()?.id() === other.node.parent()?.id();
  const limits = [...one.keys, ...other.keys].map(([limit]) => Number(limit));
  const width = Math.max(...limits) - Math.min(...limits);
  const strict = !`${one.node.text()}${other.node.text()}`.includes('=');
  return together && one.subject.text() === other.subject.text() && width > 0 && (strict ? width <= 2 : width < 1);
}

function membership(code: Code, node: SgNode, whole: SgNode, part: SgNode, negated: boolean): Comparison | undefined {
  const [members, piece] = [constantOf(code, whole), constantOf(code, part)];
  if (piece && !members) return { node, subject: whole, keys: [piece], match: 'part', negated };
  const collection = definitionOf(code, whole.text()) ?? whole;
  // A table's keys are judged with its entries.
  if (!members || piece || code.within(collection, 'pair').length > 0) return undefined;
  const rows = code.parts(collection).filter((row) => code.is(row, 'list'));
  const keys = rows.length > 0 ? rows.map((row) => constantOf(code, row) ?? []) : members.map((member) => [member]);
  return { node, subject: part, keys, negated };
}

function areJoined(code: Code, one: Comparison, other: Comparison): boolean {
  if (
    one.subject.text() === other.subject.text() ||
    [one, other].some(({ negated, match }) => negated || match === 'bound')
  )
    return false;
  const shared = one.node.ancestors().find((ancestor) => contains(ancestor, other.node));
  return (
    shared !== undefined && code.is(shared, 'operation') && /^(?:&&|and)$/.test(operationOf(code, shared).operator)
  );
}

function resultOf(code: Code, { node, negated }: Comparison): Constant | undefined {
  const conditional = conditionalTesting(code, node);
  if (conditional) {
    const { whenTrue, whenFalse } = conditionalOf(code, conditional);
    return constantOf(code, outcomeOf(code, negated ? whenFalse : whenTrue));
  }
  // A guard of an arm, or a case of a switch that has no subject.
  const arm = code.enclosing(node, 'arm');
  const body = code.parts(arm).at(-1);
  if (body && !contains(body, node)) return constantOf(code, outcomeOf(code, body));
  // In `rule(x) || x == "racecar"` the comparison settles a truth value by itself.
  const parent = node.parent();
  const joiner = parent && code.is(parent, 'operation') ? operationOf(code, parent).operator : '';
  return (negated ? /^(?:&&|and)$/ : /^(?:\|\||or)$/).test(joiner) ? [null] : undefined;
}

function armCase(code: Code, arm: SgNode): FoundCase | undefined {
  const subject = fieldOf(code.enclosing(arm, 'switch'), 'subject', 'value', 'condition');
  const [label, ...body] = code.parts(arm);
  if (!subject || !label) return undefined;
  const pattern = unwrap(code, label);
  const value = constantOf(code, pattern);
  if (!value) return undefined;
  const isChoice = code.is(pattern, 'list') && !/^[[(]/.test(pattern.text());
  return {
    ...describe(code, arm, subject),
    keys: isChoice ? value.map((scalar) => [scalar]) : [value],
    result: constantOf(code, outcomeOf(code, body[0])),
    alongside: [],
  };
}
