import type { SgNode } from '@ast-grep/napi';
import { oneLine } from '../../../platform/text/plain-text.js';
import { childOfKind, unquote } from '../../common/interfaces/syntax.js';
import type { FunctionSite } from '../../common/proof/prober.js';
import { findEnclosing, isSmallClosure, listOwn, pickBranchStarts } from '../../common/proof/sites.js';
import { descendantsOfKind, fieldText, listParts, readKind } from '../../common/syntax/nodes.js';
import { FUNCTION_KINDS } from '../syntax/function-kinds.js';

const CLASSES = ['class_declaration', 'abstract_class_declaration', 'class'];
const TRANSPARENT = /^(?:parenthesized|as|satisfies)_expression$/;
/** `const Row = memo(() => …)` is known as Row. */
const WRAPPING = /^(?:(?:parenthesized|as|satisfies|call)_expression|arguments)$/;
const BINDING_FIELDS: Record<string, string> = {
  variable_declarator: 'name',
  assignment_expression: 'left',
  pair: 'key',
  field_definition: 'property',
  public_field_definition: 'name',
};
const PRESENTATION = /^(?:toString|inspect|\[.*(?:inspect|toStringTag).*\])$/;

/** Their bodies need no braces. */
export const BRANCHING = ['if_statement', 'else_clause', 'for_statement', 'for_in_statement', 'while_statement'];
const HOISTED = /function_declaration$/;
export const DIRECTIVE = /^(['"])use [\w ]+\1;?$/;

export function listFunctions(root: SgNode): FunctionSite[] {
  return descendantsOfKind(root, ...FUNCTION_KINDS).flatMap((node) => {
    const body = node.field('body');
    const name = body && !isSmallClosure(node, FUNCTION_KINDS) && nameFunction(node, body);
    if (!name) return [];
    const owner = fieldText(findEnclosing(node, CLASSES), 'name') || undefined;
    const givesValue = !childOfKind(node, '*') && (!isBlock(body) || listReturned(node).length > 0);
    return { node, body, name, owner, result: givesValue ? 'observed' : 'nothing', isExempt: PRESENTATION.test(name) };
  });
}

export function listBranches(root: SgNode): SgNode[] {
  const listed = [
    ...descendantsOfKind(root, 'statement_block').map(listParts),
    ...descendantsOfKind(root, 'switch_case', 'switch_default').map((clause) => clause.fieldChildren('body')),
  ];
  const unbraced = descendantsOfKind(root, ...BRANCHING)
    .flatMap((node) =>
      node.is('else_clause') ? listParts(node) : (node.field('consequence') ?? node.field('body') ?? []),
    )
    .filter((statement) => !isBlock(statement));
  const isCode = (statement: SgNode) => !DIRECTIVE.test(statement.text()) && !HOISTED.test(readKind(statement));
  return [...listed.flatMap((statements) => pickBranchStarts(statements.filter(isCode))), ...unbraced];
}

export function isBlock(body: SgNode): boolean {
  return readKind(body) === 'statement_block';
}

/** The values of a function's own return statements. */
export function listReturned(node: SgNode): SgNode[] {
  return listOwn(node, ['return_statement'], FUNCTION_KINDS).flatMap((statement) => listParts(statement).slice(0, 1));
}

/** A callback with no name is part of the function around it. With none around it, it is known by its call. */
function nameFunction(node: SgNode, body: SgNode): string | undefined {
  const isNested = findEnclosing(node, FUNCTION_KINDS) !== undefined;
  const passed = isNested || !node.text().includes('\n') ? TRANSPARENT : WRAPPING;
  const holder = node.ancestors().find((ancestor) => !passed.test(readKind(ancestor)));
  const field = BINDING_FIELDS[readKind(holder)];
  const bound = field && unquote(fieldText(holder, field)).split('.').at(-1);
  const own = fieldText(node, 'name');
  if (own && (!bound || bound === 'exports' || /_(?:declaration|definition)$/.test(readKind(node)))) return own;
  if (bound && bound !== 'exports') return /^#?[\p{L}\p{N}_$]+$|^\[/u.test(bound) ? bound : oneLine(bound, 40);
  if (isNested) return undefined;
  if (bound || readKind(holder) === 'export_statement') return 'default';
  const call = readKind(node.parent()) === 'arguments' ? node.parent()?.parent() : undefined;
  if (!call || !isBlock(body)) return undefined;
  const first = listParts(call.field('arguments'))[0];
  return `${oneLine(fieldText(call, 'function'), 40)}(${readKind(first) === 'string' ? first?.text() : ''})`;
}
