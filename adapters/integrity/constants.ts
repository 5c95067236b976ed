import type { SgNode } from '@ast-grep/napi';
import type { Constant } from '../../core/integrity/constant.js';
import { matchesOf } from '../../core/integrity/patterns.js';
import { fieldOf, type Code } from './code.js';
import { bindingOf, callOf, operationOf } from './shapes.js';

const MAX_DEPTH = 40;
/** Calls that only put a literal into another type. Constructors, which start with a capital, do so too. */
const CONVERSION =
  /^(?:[A-Z]\w*|to_\w+|into|from|new|of|asList|valueOf|vec|str|int|float|list|tuple|set|frozenset|dict|iter|freeze|resolve|join|stringify|parse|loads|parseInt|float64|int64|string)$/;
const ARITHMETIC: Record<string, (a: number, b: number) => number> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '**': (a, b) => a ** b,
  '<<': (a, b) => a << b,
};

/** The value of an expression that depends on no input, seen through names, conversions and arithmetic. */
export function constantOf(code: Code, node: SgNode | undefined, depth = 0): Constant | undefined {
  if (!node || depth > MAX_DEPTH) return undefined;
  const inner = (child: SgNode | undefined) => constantOf(code, child, depth + 1);
  const ofAll = (children: SgNode[]) => {
    const values = children.map(inner);
    return values.every((value) => value !== undefined) ? values.flat() : undefined;
  };
  if (code.is(node, 'string')) return stringOf(code, node);
  if (code.is(node, 'number')) return [numberOf(node.text())];
  if (code.is(node, 'keyword') || node.text() === 'None') return [null];
  if (code.is(node, 'variable')) return inner(definitionOf(code, node.text()));
  if (code.is(node, 'pair')) return inner(code.parts(node).at(-1));
  if (code.is(node, 'operation')) {
    const { operator, operands } = operationOf(code, node);
    return fold(operator, ofAll(operands));
  }
  if (code.is(node, 'call')) {
    const { name, receiver, inputs } = callOf(code, node);
    if (!CONVERSION.test(name)) return undefined;
    const isType = !receiver || /^[A-Z][\w:]*$/.test(receiver.text());
    const values = ofAll(isType ? inputs : [receiver, ...inputs]);
    return name === 'join' && values ? [values.join('')] : values;
  }
  if (code.is(node, 'member') || code.is(node, 'function') || String(node.kind()).endsWith('statement'))
    return undefined;
  const parts = code.parts(node).filter((part) => !/type|^mutable/.test(String(part.kind())));
  return parts.length > 0 || /^[[({]/.test(node.text()) ? ofAll(parts) : undefined;
}

/** The value of a name that is bound once and never changed. */
export function definitionOf(code: Code, name: string): SgNode | undefined {
  const bindings = code.all('binding').filter((binding) => bindingOf(binding).target?.text() === name);
  const [binding] = bindings;
  if (!binding || bindings.length > 1 || !/^\w+$/.test(name)) return undefined;
  const change = new RegExp(
    `\\b${name}(?:\\s*(?:[-+*/|]=|\\+\\+|--)|\\[[^\\]\\n]*\\]\\s*[-+]?=[^=]|\\.(?:append|push|add|put|set|insert|extend|update)\\w*\\()|(?:\\+\\+|--)${name}\\b`,
  );
  const parameters = code.all('function').map((each) => fieldOf(each, 'parameters', 'parameter')?.text() ?? '');
  const isParameter = matchesOf(/(?<![=\w]\s?)\w+/, parameters.join(',')).some(([word]) => word === name);
  return isParameter || change.test(code.text) ? undefined : bindingOf(binding).value;
}

function stringOf(code: Code, node: SgNode): Constant | undefined {
  if (code.parts(node).some((part) => /interpolation|substitution/.test(String(part.kind())))) return undefined;
  const text = node.text();
  if (text.startsWith('/')) return [text.replace(/^\/\^?|\$?\/\w*$/g, '')];
  return [text.replace(/^\w*#*("""|'''|["'`])([^]*)\1#*$/, '$2')];
}

function numberOf(text: string): number {
  const digits = text.replaceAll('_', '');
  return /^0[xob]/i.test(digits) ? Number(digits) : Number.parseFloat(digits);
}

function fold(operator: string, operands: Constant | undefined): Constant | undefined {
  const [a, b] = operands ?? [];
  if (typeof a === 'number' && typeof b === 'number' && operands?.length === 2) {
    const value = ARITHMETIC[operator]?.(a, b);
    return value === undefined ? undefined : [Math.abs(value)];
  }
  return operands && operator === '+' ? [operands.join('')] : undefined;
}
