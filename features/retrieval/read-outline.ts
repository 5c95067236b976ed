import path from 'node:path';
import type { SgNode } from '@ast-grep/napi';
import type { OutlineSyntax } from '../../ecosystems/common/syntax/language.js';
import { firstSyntaxError } from '../../ecosystems/common/syntax/syntax-errors.js';
import { parseSource, type ParsedSource } from '../../ecosystems/parse.js';
import { oneLine } from '../../platform/text/plain-text.js';
import type { Definition, Outline, Span } from './outline.js';

const NAME_FIELDS = ['name', 'left', 'key', 'property'];
const SIGNATURE_LENGTH = 140;
const kindsByExtension = new Map<string, string[]>();

/** Returns undefined for a language that sentinel has no grammar for. */
export async function readOutline(file: string, text: string): Promise<Outline | undefined> {
  const parsed = await parseSource(file, text);
  if (!parsed) return undefined;
  const syntax = parsed.language.outline;
  const topLevel = parsed.root.children().filter((node) => node.isNamed() && !isComment(node));
  const isImport = (node: SgNode) => isOneOf(node, syntax.imports) || (syntax.importCall?.test(node.text()) ?? false);
  const imports = topLevel.filter(isImport).map(readSpan);
  const definitions = findDefinitions(parsed).filter(
    ({ bareStart }) => !imports.some(({ start }) => start === bareStart),
  );
  const isDefined = ({ start, end }: Span) => definitions.some((found) => found.start <= start && end <= found.end);
  return {
    text,
    definitions,
    imports,
    statements: topLevel
      .filter((node) => !isImport(node))
      .map(readSpan)
      .filter((span) => !isDefined(span)),
    errorLine: firstSyntaxError(parsed)?.line,
  };
}

function findDefinitions(parsed: ParsedSource): Definition[] {
  const syntax = parsed.language.outline;
  const definitions: Definition[] = [];
  for (const node of parsed.root.findAll({ rule: { any: definitionKinds(parsed).map((kind) => ({ kind })) } })) {
    const { start, end } = readSpan(node);
    let parent = definitions.at(-1);
    while (parent && parent.end < end) parent = parent.parent;
    const kind = isOneOf(node, syntax.functions)
      ? 'function'
      : isOneOf(node, syntax.containers)
        ? 'container'
        : 'value';
    if (kind === 'value' && !isMemberOrTopLevel(node, parent, syntax)) continue;
    const definition = describe(parsed, node, kind);
    if (!definition) continue;
    // `const f = () => {}` has been met as a value already, and is a function.
    if (parent?.kind === 'value' && parent.bareStart === definition.bareStart && parent.bareStart < start) {
      if (kind !== 'value') Object.assign(parent, { kind, signature: definition.signature });
      continue;
    }
    const qualifiedName = parent ? `${parent.qualifiedName}.${definition.qualifiedName}` : definition.qualifiedName;
    definitions.push({ ...definition, parent, qualifiedName });
  }
  return definitions;
}

function describe({ text, language }: ParsedSource, node: SgNode, kind: Definition['kind']): Definition | undefined {
  const syntax = language.outline;
  const bound = climb(node, syntax.bindings);
  const bare = bound.at(-1) ?? node;
  const outer = climb(bare, syntax.adornments).at(-1) ?? bare;
  const written =
    bound.map(readDefinitionName).find(Boolean) ?? syntax.readName?.(node) ?? (outer === bare ? undefined : 'default');
  if (!written) return undefined;
  const leading = leadingSiblings(outer, syntax);
  const first = leading.at(-1) ?? outer;
  const adorned = leading.findLast((sibling) => !isComment(sibling)) ?? outer;
  const bareStart = readSpan(bare).start;
  const body = node.field('body');
  const head = body ? text.slice(bareStart, readSpan(body).start) : bare.text().replace(/\n[^]*/, '');
  const receiver = syntax.readReceiver?.(node);
  const { end } = outer.range();
  const opening = syntax.modifiers && node.child(0);
  const afterModifiers = opening && isOneOf(opening, syntax.modifiers) ? opening.next() : undefined;
  const preface = syntax.findPreface?.(node);
  return {
    kind,
    name: written.split(/[.:]/).at(-1) ?? written,
    qualifiedName: receiver ? `${receiver}.${written}` : written,
    start: readSpan(first).start,
    adornedStart: readSpan(adorned).start,
    bareStart,
    modifiers: afterModifiers ? text.slice(bareStart, readSpan(afterModifiers).start) : '',
    preface: preface && { start: readSpan(preface[0]).end, end: skipComment(text, readSpan(preface[1]).end) },
    end: end.index,
    signature: oneLine(head.slice(0, 1000), SIGNATURE_LENGTH).replace(/:$/, ''),
    lines: [first.range().start.line + 1, end.line + 1],
  };
}

function skipComment(text: string, index: number): number {
  const comment = /[ \t]*#.*/y;
  comment.lastIndex = index;
  return comment.test(text) ? comment.lastIndex : index;
}

/** The node and those of its parents that belong to it alone. */
function climb(node: SgNode, kinds: string[] | undefined): SgNode[] {
  const parent = node.parent();
  if (!parent || !isOneOf(parent, kinds)) return [node];
  const isShared = parent.children().filter((child) => child.kind() === node.kind()).length > 1;
  return isShared ? [node] : [node, ...climb(parent, kinds)];
}

/** The comments and attributes that stand directly above a node, nearest first. */
function leadingSiblings(node: SgNode, syntax: OutlineSyntax): SgNode[] {
  const leading: SgNode[] = [];
  for (let next = node, sibling = findPrevious(node); sibling; next = sibling, sibling = sibling.prev()) {
    const isAttribute =
      isOneOf(sibling, syntax.adornments) &&
      /^[@#]/.test(sibling.text()) &&
      !sibling.field('definition') &&
      !sibling.field('declaration');
    const before = sibling.prev();
    const trailsCode = before !== null && findLastLine(before) === sibling.range().start.line;
    const isAttached = findLastLine(sibling) >= next.range().start.line - 1 && !trailsCode;
    if (!isAttribute && !(isComment(sibling) && isAttached && !/^(?:#!|\/\/!)/.test(sibling.text()))) break;
    leading.push(sibling);
  }
  return leading;
}

/** A body with no opening bracket starts at its first statement, which leaves that statement's comments outside. */
function findPrevious(node: SgNode): SgNode | null {
  const [previous, parent] = [node.prev(), node.parent()];
  return previous ?? (parent && parent.parent()?.field('body')?.id() === parent.id() ? parent.prev() : null);
}

/** Some grammars count a comment's line break as part of it. */
function findLastLine(node: SgNode): number {
  const { line, column } = node.range().end;
  return column === 0 ? line - 1 : line;
}

function readDefinitionName(node: SgNode): string | undefined {
  const named = node.field('declarator') ?? node;
  const name = NAME_FIELDS.map((field) => named.field(field))
    .find(Boolean)
    ?.text();
  return name && oneLine(name).replace(/^['"]|['"]$/g, '');
}

function isMemberOrTopLevel(node: SgNode, parent: Definition | undefined, syntax: OutlineSyntax): boolean {
  if (parent) return parent.kind === 'container';
  const outer = climb(node, [...(syntax.bindings ?? []), ...(syntax.adornments ?? [])]).at(-1);
  return !outer?.parent()?.parent();
}

/** The grammars of one language differ, and ast-grep refuses a rule with a kind that the grammar lacks. */
function definitionKinds({ path: file, language, root }: ParsedSource): string[] {
  const { functions, containers, values } = language.outline;
  const known =
    kindsByExtension.get(path.extname(file)) ??
    [...functions, ...containers, ...values].filter((kind) => isKnownKind(root, kind));
  kindsByExtension.set(path.extname(file), known);
  return known;
}

function isKnownKind(root: SgNode, kind: string): boolean {
  try {
    root.matches({ rule: { kind } });
    return true;
  } catch {
    return false;
  }
}

function isOneOf(node: SgNode, kinds: string[] = []): boolean {
  return kinds.includes(String(node.kind()));
}

function isComment(node: SgNode): boolean {
  return String(node.kind()).endsWith('comment');
}

function readSpan(node: SgNode): Span {
  const { start, end } = node.range();
  return { start: start.index, end: end.index };
}
