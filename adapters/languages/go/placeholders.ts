import type { SgNode } from '@ast-grep/napi';
import type { Owner, Signature } from '../../../core/placeholders/facts.js';
import { codeChildren, fieldText, preambleOf, returnKind, type PlaceholderSyntax } from '../placeholder-syntax.js';

const BUILD_CONSTRAINT = /^\/\/go:build /;

export const goPlaceholders: PlaceholderSyntax = {
  functions: ['function_declaration', 'method_declaration', 'func_literal'],
  blocks: ['block', 'statement_list'],
  branches: ['if_statement', 'expression_case', 'type_case', 'default_case'],
  strings: ['interpreted_string_literal', 'raw_string_literal'],
  callables: ['call_expression', 'function_declaration', 'method_declaration', 'type_spec'],
  valueHolders: [
    'short_var_declaration',
    'assignment_statement',
    'var_spec',
    'const_spec',
    'keyed_element',
    'return_statement',
  ],
  failures: ['call_expression', 'return_statement'],
  failure:
    /^(?:(?:panic|log\.(?:Fatal|Panic)f?)\(|return\b[^{]*?\b(?:errors\.New|\w+\.Errorf?|[eE]rrNotImplemented)\b)/,
  inert: /^(?:_(?:, _)* = [\w, ]+|time\.Sleep\(.*\))$/,
  emptyValue: /^(?:&?[\w.[\]*]+(?:\{\})?\{\}|make\([\w.[\]*{}]+(?:, 0)?\))$/,
  valueWrapper: /^(.+), nil$/s,
  mockImport: /(?<=\s)"[\w./-]+\/(?:gomock|testify\/mock|go-sqlmock|httpmock|mocks)"$/gm,
  signatureOf,
};

function signatureOf(node: SgNode): Signature | undefined {
  if (node.is('func_literal')) return undefined;
  const declarations = node.parent()?.namedChildren() ?? [];
  return {
    name: fieldText(node, 'name'),
    parameters: codeChildren(node.field('parameters')).map((parameter) => fieldText(parameter, 'name') || '_'),
    returns: returnKind(fieldText(node, 'result') || 'error', /^error$/, /^(?:any|interface\{\})$/),
    docs: preambleOf(node),
    needsNoBody: declarations.some((child) => child.is('comment') && BUILD_CONSTRAINT.test(child.text())),
    owner: node.is('method_declaration') ? ownerOf(node, declarations) : undefined,
  };
}

function ownerOf(method: SgNode, declarations: SgNode[]): Owner {
  const name = /\w+/.exec(fieldText(codeChildren(method.field('receiver'))[0], 'type'))?.[0] ?? '';
  const type = declarations.find((child) => child.is('type_declaration') && fieldText(child.child(1), 'name') === name);
  // Interfaces are met without saying so: any method may be there for one.
  return { name, docs: type ? preambleOf(type) : '', inherits: true, isBase: false, isOutline: false };
}
