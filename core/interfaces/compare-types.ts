import { impactOf, type Impact } from './impact.js';
import type { Field, PublicSymbol, Type, TypeForm } from './public-symbol.js';

type Use = NonNullable<PublicSymbol['typeUse']>;

/** Stating a type that was left unstated, or the reverse, changes the signature but not what it does. */
export function compareTypes(before: Type | undefined, after: Type | undefined, use: Use): Impact {
  if (!before || !after) return before === after ? 'none' : 'compatible';
  if (typeKey(before) === typeKey(after)) return 'none';
  return impactOf({ breaks: !stillServes(before, after, use), differs: true });
}

/** Equal for equal types, in whatever order their alternatives and fields stand. */
export function typeKey(type: Type): string {
  return [...new Set(type.map(formKey))].sort().join('|');
}

function formKey({ name, arguments: typeArguments, fields }: TypeForm): string {
  const fieldKeys = fields?.map((field) => `${field.name}${field.optional ? '?' : ''}:${typeKey(field.type ?? [])}`);
  return `${name}<${typeArguments?.map(typeKey).join(',') ?? ''}>{${fieldKeys?.sort().join(',') ?? ''}}`;
}

function stillServes(before: Type | undefined, after: Type | undefined, use: Use): boolean {
  if (!before || !after) return true;
  const allAccepted = () => before.every((old) => after.some((form) => formServes(old, form, use)));
  const nothingNew = () => after.every((form) => before.some((old) => formServes(old, form, use)));
  return (use === 'read' || allAccepted()) && (use === 'supplied' || nothingNew());
}

function formServes(before: TypeForm, after: TypeForm, use: Use): boolean {
  const [narrow, wide] = use === 'read' ? [after, before] : [before, after];
  const mayWiden = use !== 'both';
  if (mayWiden && wide.acceptsAll) return true;
  if (narrow.name !== wide.name && !(mayWiden && narrow.supertypes?.includes(wide.name))) return false;
  if (before.fields && after.fields) return fieldsServe(before.fields, after.fields, use);
  if (!before.arguments || !after.arguments) return !before.arguments === !after.arguments || mayWiden;
  return (
    before.arguments.length === after.arguments.length &&
    before.arguments.every((argument, index) => stillServes(argument, after.arguments?.[index], use))
  );
}

function fieldsServe(before: Field[], after: Field[], use: Use): boolean {
  const kept = before.every((old) => {
    const field = after.find(({ name }) => name === old.name);
    if (!field || !stillServes(old.type, field.type, use)) return false;
    return field.optional === old.optional || use === (field.optional ? 'supplied' : 'read');
  });
  const added = after.filter((field) => !before.some(({ name }) => name === field.name));
  return kept && (use === 'read' || added.every((field) => field.optional));
}
