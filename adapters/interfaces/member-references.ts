import type { SgNode } from '@ast-grep/napi';
import type { CodeFile } from './repository.js';
import { display, fieldText, identifiersNamed, kindOf, qualifierOf } from './syntax.js';
import type { Target } from './target.js';

const OWN_INSTANCE = /^(?:self|this|cls|Self|super(?:\(\))?)$/;
const TYPE_KIND = /^(?:(?:abstract_)?class(?:_de\w+)?|(?:interface|enum|record)_declaration|(?:impl|trait)_item)$/;
const CONSTRUCTED = /^(?:new\s+|&)?((?:\w+\.)*[A-Z]\w*)\s*(?:[(<{]|::)/;
const LITERAL = /^(?:[[{"'`]|(?:dict|list|set|make)\(|vec!)/;

/**
 * Whether an identifier with the member's name means that member. With no type checker, this goes by what the file
 * imports and by how the receiver was declared or named.
 */
export function isMemberUse(identifier: SgNode, target: Target, code: CodeFile, ownerSpellings: Set<string>): boolean {
  const reader = code.language.imports;
  if (reader.declares(identifier)) return false;
  const importsHome = code.imports.filter(({ files }) => files.includes(target.source.path));
  const seesOwner = ownerSpellings.size > 0 || importsHome.length > 0;
  const ownerNames = [target.owner ?? '', ...[...ownerSpellings].map(lastWordOf)];
  const namesOwner = (text: string) =>
    seesOwner && (text.match(/[\w$]+/g) ?? []).some((word) => ownerNames.includes(word));
  const isInsideOwner = () =>
    identifier
      .ancestors()
      .some((node) => TYPE_KIND.test(kindOf(node)) && namesOwner(display(node, { until: node.field('body') })));

  if (reader.isKey(identifier)) return seesOwner && !target.isFunction;
  const receiver = qualifierOf(identifier);
  if (receiver === undefined) {
    if (importsHome.some(({ local }) => local === target.name)) return true;
    const isCall = code.text[identifier.range().end.index] === '(';
    const isInScope = isInsideOwner() || importsHome.some(({ name }) => name === '*');
    return reader.hasImplicitThis === true && isCall === target.isFunction && isInScope;
  }
  if (OWN_INSTANCE.test(receiver)) return isInsideOwner();
  if (namesOwner(receiver)) return true;

  const origin = code.imports.find(({ local }) => local === receiver);
  if (origin) return origin.files.includes(target.source.path) && !/^[A-Z][a-z]/.test(receiver);
  if (CONSTRUCTED.test(`${receiver}(`) && !/[a-z]\w*\.[A-Z]\w*$/.test(receiver)) return false;
  const types = declaredTypesOf(lastWordOf(receiver), code);
  if (types.length > 0) return types.some(namesOwner);
  if (seesOwner) return true;
  const hasNamesake = code.imports.some(({ local }) => local === target.owner);
  return !hasNamesake && isNamedAfter(lastWordOf(receiver), target.owner ?? '');
}

function lastWordOf(text: string): string {
  return text.split(/[^\w$]/).at(-1) ?? '';
}

/** What the declarations of a variable say about its type; none if one of them says nothing. */
function declaredTypesOf(variable: string, code: CodeFile): string[] {
  const declarations = identifiersNamed(code.root, variable === '' ? [] : [variable])
    .filter((identifier) => code.language.imports.declares(identifier))
    .map((identifier) =>
      (kindOf(identifier.parent()) === 'expression_list' ? identifier.parent() : identifier)?.parent(),
    );
  const types = declarations.map((node) => {
    const written = fieldText(node, 'type') || fieldText(node?.parent(), 'type');
    const value = fieldText(node, 'value') || fieldText(node, 'right');
    if (written !== '' && !/^(?:: *)?(?:var|any|Any|[A-Z])$/.test(written)) return written;
    return CONSTRUCTED.exec(value)?.[1] ?? LITERAL.exec(value)?.[0] ?? '';
  });
  return types.includes('') ? [] : types;
}

/** `repo` and `_user_repo` are named after `UserRepo`. */
function isNamedAfter(variable: string, type: string): boolean {
  const word = variable.replaceAll('_', '').toLowerCase();
  return word.length > 2 && type.toLowerCase().endsWith(word);
}
