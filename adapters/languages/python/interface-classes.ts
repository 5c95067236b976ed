import type { SgNode } from '@ast-grep/napi';
import { isRequired } from '../../../core/interfaces/compare-parameters.js';
import { pathOf } from '../../../core/interfaces/diff-symbols.js';
import type { PublicSymbol } from '../../../core/interfaces/public-symbol.js';
import { canonical, childOfKind, descendantsOfKind, display, fieldText, flags } from '../../interfaces/syntax.js';
import { kindOf, linesOf, partsOf } from '../../interfaces/syntax.js';
import { decoratorsOf, describeFunctions, describeVariable, isPublicName } from './interface-definitions.js';
import { lastNameOf, statementsOf, targetsOf, withTypeParameters } from './interface-definitions.js';
import type { TypeVariables } from './interface-types.js';

export interface ModuleScope {
  classes: Map<string, SgNode>;
  variables: TypeVariables;
  isExported(name: string): boolean;
}

const DATACLASS_DECORATOR = /^(?:dataclass|define|frozen|mutable|attrs|s)$/;
const RECORD_BASE = /^(?:NamedTuple|TypedDict|BaseModel|BaseSettings|SQLModel|Struct)$/;
const MARKER_BASES = new Set(['object', 'Generic', 'ABC', 'Protocol']);
const FIELD_FACTORY = /^(?:field|Field|ib|attrib)$/;

export function describeClass(node: SgNode, scope: ModuleScope, container?: string): PublicSymbol[] {
  const name = fieldText(node, 'name');
  const lineage = lineageOf(node, scope);
  const bases = lineage.flatMap(basesOf).filter((base) => !MARKER_BASES.has(base));
  const isFrozen = /frozen(?! = False)/.test(
    decoratorsOf(node)
      .map((decorator) => canonical(decorator))
      .join(),
  );
  const self: PublicSymbol = {
    name,
    container,
    kind: 'class',
    signature: (isFrozen ? 'frozen ' : '') + display(node, { until: childOfKind(node, ':') }),
    lines: linesOf(node),
    promises: bases.filter((base) => !scope.classes.has(base) || scope.isExported(base)),
    demands: flags({ frozen: isFrozen }),
    inherits: bases,
  };
  const path = pathOf(self);
  // What a private base class provides is part of its public subclasses.
  const members = lineage
    .filter((owner) => owner === node || !scope.isExported(fieldText(owner, 'name')))
    .map((owner) => membersOf(owner, scope))
    .reduce((own, inherited) => [
      ...own,
      ...inherited.filter((member) => !own.some(({ name }) => name === member.name)),
    ]);
  if (bases.length === 0 && !isRecord(lineage) && !members.some((member) => member.name === '__init__')) {
    members.push({
      name: '__init__',
      kind: 'function',
      signature: '__init__(self)',
      lines: self.lines,
      traits: [],
      silentWhen: ['added', 'removed'],
    });
  }
  const nested = statementsOf(node.field('body'))
    .filter((child) => kindOf(child) === 'class_definition' && isPublicName(fieldText(child, 'name')))
    .flatMap((child) => describeClass(child, scope, path));
  return [self, ...members.map((member) => ({ ...member, container: path })), ...nested];
}

function basesOf(node: SgNode): string[] {
  return partsOf(node.field('superclasses'))
    .filter((base) => kindOf(base) !== 'keyword_argument')
    .map(lastNameOf);
}

/** The class, then its ancestors in this module. */
function lineageOf(node: SgNode, scope: ModuleScope): SgNode[] {
  const lineage = new Map([[fieldText(node, 'name'), node]]);
  for (const current of lineage.values()) {
    for (const name of basesOf(current)) {
      const base = scope.classes.get(name);
      if (base && !lineage.has(name)) lineage.set(name, base);
    }
  }
  return [...lineage.values()];
}

function isDataclass(node: SgNode): boolean {
  return decoratorsOf(node).some((decorator) => DATACLASS_DECORATOR.test(lastNameOf(decorator)));
}

/** Whether the annotated attributes are the constructor's parameters. */
function isRecord(lineage: SgNode[]): boolean {
  return lineage.slice(0, 1).some(isDataclass) || lineage.flatMap(basesOf).some((base) => RECORD_BASE.test(base));
}

function membersOf(node: SgNode, scope: ModuleScope): PublicSymbol[] {
  const variables = withTypeParameters(node, scope.variables);
  const statements = statementsOf(node.field('body'));
  const isProtocol = basesOf(node).includes('Protocol');
  const methods = describeFunctions(statements, variables, true).map((method) => {
    const needsArguments = method.name === '__init__' && method.parameters?.some(isRequired);
    return isProtocol || needsArguments ? { ...method, additionBreaks: true } : method;
  });
  const assignments = statements.filter((statement) => kindOf(statement) === 'assignment');
  const fields = isRecord(lineageOf(node, scope)) ? recordFields(node, assignments, variables) : [];
  const attributes = assignments
    .flatMap((assignment) => targetsOf(assignment).map((name) => describeVariable(name, assignment, variables)))
    .filter(({ name }) => !name.startsWith('_'))
    .map((attribute) => ({
      ...attribute,
      promises: flags({ settable: attribute.kind === 'value' }),
      additionBreaks: isProtocol,
    }));

  const members = [...methods, ...fields];
  for (const attribute of [...attributes, ...instanceAttributes(node)]) {
    if (!members.some(({ name }) => name === attribute.name)) members.push(attribute);
  }
  return members.filter(({ name }) => isPublicName(name) && name !== '__post_init__');
}

function recordFields(node: SgNode, assignments: SgNode[], variables: TypeVariables): PublicSymbol[] {
  const options = [...decoratorsOf(node), ...partsOf(node.field('superclasses'))].map((part) => canonical(part)).join();
  let isPositional = (isDataclass(node) || basesOf(node).includes('NamedTuple')) && !options.includes('kw_only = True');
  let position = 0;
  return assignments.flatMap((assignment): PublicSymbol[] => {
    const annotation = fieldText(assignment, 'type');
    if (annotation.endsWith('KW_ONLY')) isPositional = false;
    if (annotation === '' || /\b(?:ClassVar|KW_ONLY)\b/.test(annotation)) return [];
    const value = assignment.field('right');
    const isOptional =
      hasDefault(value) ||
      /\bNotRequired\b/.test(annotation) ||
      (options.includes('total = False') && !/\bRequired\b/.test(annotation));
    const hasPosition = isPositional && !/kw_only = True|init = False/.test(canonical(value));
    return [
      {
        ...describeVariable(fieldText(assignment, 'left'), assignment, variables),
        kind: 'value',
        signature: display(assignment) + (hasPosition ? ` (field ${++position})` : ''),
        parameters: undefined,
        opaque: false,
        promises: ['settable', ...(hasPosition ? [`position ${position}`] : [])],
        demands: flags({ required: !isOptional }),
        additionBreaks: !isOptional,
      },
    ];
  });
}

function hasDefault(value: SgNode | null): boolean {
  if (!value || kindOf(value) !== 'call' || !FIELD_FACTORY.test(lastNameOf(value))) return value !== null;
  return partsOf(value.field('arguments')).some((argument) =>
    kindOf(argument) === 'keyword_argument'
      ? /^(?:default\w* = (?!\.\.\.)|factory =|init = False)/.test(canonical(argument))
      : kindOf(argument) !== 'ellipsis',
  );
}

/** `self.total = 0` declares nothing, so only the loss of such an attribute is reported. */
function instanceAttributes(node: SgNode): PublicSymbol[] {
  return descendantsOfKind(node, 'assignment').flatMap((assignment) =>
    targetsOf(assignment, 'self').map((name): PublicSymbol => {
      const method = assignment.ancestors().find((ancestor) => kindOf(ancestor) === 'function_definition');
      const silentWhen: PublicSymbol['silentWhen'] =
        fieldText(method, 'name') === '__init__' ? ['added'] : ['added', 'removed'];
      return {
        name,
        kind: 'value',
        signature: `self.${name}`,
        lines: linesOf(assignment),
        typeInferred: true,
        promises: ['settable'],
        silentWhen,
      };
    }),
  );
}
