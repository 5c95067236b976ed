// Edits JSON by offset, so that every byte outside the edit stays as it was, and every comment inside it.
import { findNodeAtLocation, type JSONPath, type Node, parseTree, stripComments } from 'jsonc-parser';

export function nodeAt(json: string, path: JSONPath): Node | undefined {
  const root = parseTree(json);
  return root && findNodeAtLocation(root, path);
}

/** Appends `item` to the array at `path`, making whichever of its containers is missing. */
export function appendItem(json: string, path: string[], item: unknown): string {
  const list = nodeAt(json, path);
  return list ? appendChild(json, list, '', item) : addValue(json, path, [item]);
}

/** Adds the missing key at `path`, and the objects above it. */
export function addValue(json: string, path: string[], value: unknown): string {
  const [above, name = ''] = [path.slice(0, -1), path.at(-1)];
  const container = nodeAt(json, above);
  if (container) return appendChild(json, container, `${JSON.stringify(name)}: `, value);
  return addValue(json, above, { [name]: value });
}

/** Removes the value at `path`, and each container that this empties. Undefined when nothing is left. */
export function removeValue(json: string, path: JSONPath): string | undefined {
  const value = nodeAt(json, path);
  const child = value?.parent?.type === 'property' ? value.parent : value;
  if (!child?.parent?.children) return undefined;
  const { parent } = child;
  const [previous, next] = [-1, 1].map((step) => parent.children?.[parent.children.indexOf(child) + step]);
  const around = (parent.parent ? [parent.offset, findEnd(parent)] : [0, json.length]) as [number, number];
  const rest = json.slice(around[0], child.offset) + json.slice(findEnd(child), around[1]);
  if (!previous && !next && stripComments(rest) === rest) return removeValue(json, path.slice(0, -1));

  const commaAfter = findComma(json, findEnd(child));
  const comma = commaAfter ?? (previous && findComma(json, findEnd(previous)));
  const before = json.slice(0, child.offset);
  const after = (commaAfter === undefined ? json : splice(json, commaAfter, commaAfter + 1, '')).slice(findEnd(child));
  // A line break that ends a comment has to stay, unless another follows.
  const needsBreak = !/^[ \t]*\r?\n/.test(after) && (!previous || /\n\s*$/.test(before));
  const joined = needsBreak ? before + after.trimStart() : before.trimEnd() + after;
  return comma === undefined || comma === commaAfter ? joined : splice(joined, comma, comma + 1, '');
}

export function replaceValue(json: string, node: Node, value: unknown): string {
  return splice(json, node.offset, findEnd(node), JSON.stringify(value));
}

function appendChild(json: string, container: Node, label: string, value: unknown): string {
  const last = container.children?.at(-1);
  if (last && !json.slice(container.offset, last.offset).includes('\n')) {
    return splice(json, findEnd(last), findEnd(last), `, ${label}${JSON.stringify(value)}`);
  }
  const newline = json.includes('\r\n') ? '\r\n' : '\n';
  const step = /^[ \t]+(?=")/m.exec(json)?.[0] ?? '  ';
  const outer = indentAt(json, container.offset);
  const lineStart = newline + (last ? indentAt(json, last.offset) : outer + step);
  const text = `\n${label}${JSON.stringify(value, null, step)}`.replaceAll('\n', lineStart);
  const closing = findEnd(container) - 1;
  // After the last comment, which so stays with its line.
  const end = json.slice(0, closing).trimEnd().length;
  if (!last) return splice(json, end, closing, text + newline + outer);
  if (findComma(json, findEnd(last)) !== undefined) return splice(json, end, end, `${text},`);
  return splice(splice(json, end, end, text), findEnd(last), findEnd(last), ',');
}

/** The comma at `offset`, or after nothing but space and comments. */
function findComma(json: string, offset: number): number | undefined {
  const gap = /^(?:\s|\/\/.*|\/\*[^]*?\*\/)*/.exec(json.slice(offset))?.[0].length ?? 0;
  return json[offset + gap] === ',' ? offset + gap : undefined;
}

function indentAt(json: string, offset: number): string {
  return /^[ \t]*/.exec(json.slice(json.lastIndexOf('\n', offset) + 1, offset))?.[0] ?? '';
}

function findEnd({ offset, length }: Node): number {
  return offset + length;
}

function splice(text: string, start: number, end: number, inserted: string): string {
  return text.slice(0, start) + inserted + text.slice(end);
}
