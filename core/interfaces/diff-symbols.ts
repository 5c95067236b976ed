import type { InterfaceChange } from '../interface-change.js';
import { compareSymbols } from './compare-symbols.js';
import type { PublicSymbol } from './public-symbol.js';

export interface LocatedSymbol extends PublicSymbol {
  file: string;
}

/** Symbols by their dotted path. */
type Scope = Map<string, LocatedSymbol[]>;

/** The changes between two versions of one module. A type that comes or goes is one change, not one a member. */
export function diffSymbols(beforeSymbols: LocatedSymbol[], afterSymbols: LocatedSymbol[]): InterfaceChange[] {
  const before = scopeOf(beforeSymbols);
  const after = scopeOf(afterSymbols);
  const changes = [...new Set([...before.keys(), ...after.keys()])].flatMap((path) => {
    const symbol = (before.get(path) ?? after.get(path))?.[0];
    if (!symbol || isContainerReplaced(symbol.container, before, after)) return [];
    return diffOverloads(lookUp(before, symbol), lookUp(after, symbol));
  });
  // Conditional compilation declares one symbol several times.
  return [...new Map(changes.map((change) => [JSON.stringify(change), change])).values()];
}

export function pathOf({ container, name }: Pick<PublicSymbol, 'container' | 'name'>): string {
  return container === undefined ? name : `${container}.${name}`;
}

function scopeOf(symbols: LocatedSymbol[]): Scope {
  const scope: Scope = new Map();
  for (const symbol of symbols) scope.set(pathOf(symbol), [...(scope.get(pathOf(symbol)) ?? []), symbol]);
  return scope;
}

function isContainerReplaced(container: string | undefined, before: Scope, after: Scope): boolean {
  if (container === undefined) return false;
  const old = before.get(container) ?? [];
  const current = after.get(container) ?? [];
  // Go's methods and Rust's impl blocks may stand in another file than their type.
  if (old.length === 0 && current.length === 0) return false;
  return !old.some(({ kind }) => current.some((symbol) => symbol.kind === kind));
}

/** A member that moved to a base class, or an override that came or went, is there on both sides. */
function lookUp(scope: Scope, { container, name }: PublicSymbol): LocatedSymbol[] {
  if (container === undefined) return scope.get(name) ?? [];
  const owners = new Set([container]);
  for (const owner of owners) {
    const found = scope.get(`${owner}.${name}`);
    if (found) return found.map((symbol) => ({ ...symbol, container }));
    for (const base of scope.get(owner)?.flatMap((symbol) => symbol.inherits ?? []) ?? []) owners.add(base);
  }
  return [];
}

function diffOverloads(before: LocatedSymbol[], after: LocatedSymbol[]): InterfaceChange[] {
  const gone = new Set(before);
  const come = new Set(after);
  const pairUp = (matches: (old: LocatedSymbol, current: LocatedSymbol) => boolean) =>
    [...gone].flatMap((old) => {
      const current = [...come].find((candidate) => matches(old, candidate));
      if (!current) return [];
      gone.delete(old);
      come.delete(current);
      return [{ old, current }];
    });
  const isServed = (old: LocatedSymbol) => after.some((current) => compareSymbols(old, current) === 'compatible');

  pairUp((old, current) => old.file === current.file && isSame(old, current));
  pairUp(isSame);
  const changed = [
    ...pairUp((old, current) => compareSymbols(old, current) === 'compatible'),
    ...pairUp((old, current) => old.kind === current.kind),
    ...pairUp(() => true),
  ];
  const removed = [...gone].filter((old) => isNews(old, 'removed', after));
  const added = [...come].filter((current) => isNews(current, 'added', before));
  return [
    ...changed.map(({ old, current }) => ({
      ...changeOf(current, old.signature, current.signature, !isServed(old)),
      symbol: old.label ?? old.name,
    })),
    ...removed.map((old) => changeOf(old, old.signature, null, !isServed(old))),
    ...added.map((current) => changeOf(current, null, current.signature, current.additionBreaks ?? false)),
  ];
}

function isSame(before: PublicSymbol, after: PublicSymbol): boolean {
  return compareSymbols(before, after) === 'none';
}

function isNews(symbol: PublicSymbol, event: 'added' | 'removed', otherSide: PublicSymbol[]): boolean {
  return !symbol.silentWhen?.includes(event) && !otherSide.some((other) => isSame(symbol, other));
}

function changeOf(
  { file, name, container }: LocatedSymbol,
  before: string | null,
  after: string | null,
  breaking: boolean,
): InterfaceChange {
  return { file, symbol: name, ...(container === undefined ? {} : { container }), before, after, breaking };
}
