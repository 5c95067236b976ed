import type { SgNode } from '@ast-grep/napi';
import { pathOf, type PublicSymbol } from '../../../core/interfaces/public-symbol.js';
import { canonical, childOfKind, display, flags, linesOf } from '../../interfaces/syntax.js';
import { fieldText, kindOf, partsOf } from '../nodes.js';
import { functionGenericsOf, genericsOf, parametersOf, typeOf, typeText, type Renames } from './interface-types.js';

export interface Scope {
  container?: string;
  renames: Renames;
}

export function isPub(node: SgNode): boolean {
  return childOfKind(node, 'visibility_modifier')?.text() === 'pub';
}

/** In canonical form: `# [ derive ( Clone Debug ) ]`. */
export function attributesOf(node: SgNode): string[] {
  const attributes: string[] = [];
  for (
    let previous = node.prev();
    /attribute_item$|comment$/.test(kindOf(previous));
    previous = previous?.prev() ?? null
  ) {
    attributes.push(canonical(previous));
  }
  return attributes;
}

function headerOf(node: SgNode, until = node.field('body')): string {
  const from = node.children().find((child) => kindOf(child) !== 'visibility_modifier');
  return display(node, { from, until });
}

/** An item that is known to be public, with its members. */
export function describeItem(node: SgNode, scope: Scope): PublicSymbol[] {
  const kind = kindOf(node).replace(/_item$/, '');
  const symbol = { name: fieldText(node, 'name'), container: scope.container, lines: linesOf(node) };
  switch (kind) {
    case 'function':
    case 'function_signature':
      return [{ ...symbol, ...describeFunction(node, scope) }];
    case 'const':
    case 'static': {
      const type = [{ name: typeText(node.field('type'), scope.renames).replaceAll("'static ", '') }];
      const traits = flags({ mutable: childOfKind(node, 'mutable_specifier') });
      return [
        {
          ...symbol,
          kind: 'value',
          signature: headerOf(node, node.field('value')),
          type,
          traits,
          promises: flags({ const: kind === 'const' }),
        },
      ];
    }
    case 'type':
    case 'associated_type': {
      const { renames, required } = genericsOf(node, scope.renames, 'alias');
      const bounds = partsOf(node.field('bounds')).map((bound) => typeText(bound, renames));
      return [
        {
          ...symbol,
          kind: 'type',
          signature: headerOf(node),
          type: typeOf(node.field('type'), renames),
          typeUse: 'both',
          traits: [...required, ...bounds],
        },
      ];
    }
    case 'struct':
    case 'union':
    case 'enum':
    case 'trait':
      return describeType(node, { ...symbol, kind, signature: headerOf(node) }, scope);
    default:
      return [];
  }
}

function describeFunction(node: SgNode, scope: Scope): Omit<PublicSymbol, 'name' | 'lines'> {
  const { renames, bounds, relaxations } = functionGenericsOf(node, scope.renames);
  const modifiers = childOfKind(node, 'function_modifiers');
  const has = (keyword: string) => childOfKind(modifiers, keyword);
  const header = display(node, { from: node.field('name'), until: node.field('body') });
  return {
    kind: 'function',
    signature: modifiers ? `${display(modifiers)} ${header}` : header,
    parameters: parametersOf(node.field('parameters'), renames),
    type: typeOf(node.field('return_type'), renames),
    typeUse: 'both',
    traits: flags({ async: has('async'), extern: has('extern_modifier') }),
    promises: [...relaxations, ...flags({ const: has('const') })],
    demands: [...bounds, ...flags({ unsafe: has('unsafe') })],
  };
}

function describeType(node: SgNode, self: PublicSymbol, outer: Scope): PublicSymbol[] {
  const generics = genericsOf(node, outer.renames, '');
  const selfType = [self.name, ...genericArguments(generics.required, generics.defaulted)].join(' ');
  const renames = self.kind === 'trait' ? generics.renames : new Map([...generics.renames, ['Self', selfType]]);
  const scope = { container: pathOf(self), renames };
  const isMarkedOpen = attributesOf(node).includes('# [ non_exhaustive ]');
  const body = node.field('body');
  const fields = self.kind === 'struct' || self.kind === 'union' ? fieldsOf(body) : [];
  const hasPrivateFields = fields.some((field) => !field.isPublic);
  const isOpen = isMarkedOpen || hasPrivateFields;
  const supertraits = partsOf(node.field('bounds')).map((bound) => typeText(bound, renames));
  const type: PublicSymbol = {
    ...self,
    signature: `${isMarkedOpen ? '#[non_exhaustive] ' : ''}${self.signature}${hasPrivateFields ? ' { .. }' : ''}`,
    traits: [...generics.required, ...supertraits, ...flags({ unsafe: childOfKind(node, 'unsafe') })],
    promises: [...generics.defaulted, ...generics.relaxations],
    demands: [...generics.bounds, ...flags({ open: isOpen })],
    absorbsAdditions: isOpen,
  };
  const isSealed = supertraits.some((name) => name.startsWith('Sealed'));
  if (self.kind === 'trait') return [type, ...partsOf(body).flatMap((member) => traitMember(member, scope, isSealed))];
  const members: PublicSymbol[] =
    self.kind === 'enum'
      ? partsOf(body)
          .filter((part) => kindOf(part) === 'enum_variant')
          .map((variant) => describeVariant(variant, renames))
      : fields
          .filter((field) => field.isPublic)
          .map(({ name, type: written }) => ({
            name,
            kind: 'field',
            signature: `${name}: ${display(written)}`,
            lines: linesOf(written),
            type: typeOf(written, renames),
            typeUse: 'both',
          }));
  // Struct literals and `match` must name everything.
  return [type, ...members.map((member) => ({ ...member, container: scope.container, additionBreaks: true }))];
}

function genericArguments(required: string[], defaulted: string[]): string[] {
  const names = [...required, ...defaulted].filter((name) => name.startsWith('$'));
  return names.length > 0 ? [`<${names.join(',')}>`] : [];
}

function fieldsOf(body: SgNode | null): { name: string; type: SgNode; isPublic: boolean }[] {
  if (kindOf(body) === 'ordered_field_declaration_list') {
    const types = body?.fieldChildren('type') ?? [];
    return types.map((type, index) => ({ name: String(index), type, isPublic: type.prev()?.text() === 'pub' }));
  }
  return partsOf(body).flatMap((field) => {
    const type = field.field('type');
    return type ? [{ name: fieldText(field, 'name'), type, isPublic: isPub(field) }] : [];
  });
}

function describeVariant(node: SgNode, renames: Renames): PublicSymbol {
  const fields = fieldsOf(node.field('body')).map(({ name, type }) => `${name}: ${typeText(type, renames)}`);
  const isOpen = attributesOf(node).includes('# [ non_exhaustive ]');
  return {
    name: fieldText(node, 'name'),
    kind: 'variant',
    signature: display(node, { until: node.field('value') }),
    lines: linesOf(node),
    promises: fields,
    demands: isOpen ? ['open'] : fields,
  };
}

function traitMember(node: SgNode, scope: Scope, isSealed: boolean): PublicSymbol[] {
  const isRequired = !isSealed && !node.field('body') && !node.field('value') && kindOf(node) !== 'type_item';
  return describeItem(node, scope).map((member) => ({
    ...member,
    signature: member.signature + (node.field('body') ? ' { .. }' : ''),
    demands: [...(member.demands ?? []), ...flags({ required: isRequired })],
    additionBreaks: isRequired,
    implemented: !isSealed,
  }));
}
