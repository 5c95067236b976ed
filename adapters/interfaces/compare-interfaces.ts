import type { InterfaceChange } from '../../core/interface-change.js';
import { diffSymbols, pathOf, type LocatedSymbol } from '../../core/interfaces/diff-symbols.js';
import { otherLanguageOf } from '../../core/interfaces/other-languages.js';
import type { FileVersions, SkippedFile } from '../../core/source.js';
import { isTestPath } from '../../core/test-paths.js';
import { languageOf } from '../languages/registry.js';
import { readVersion, type VersionReading } from './read-version.js';

interface Sides {
  before: LocatedSymbol[];
  after: LocatedSymbol[];
}

/** The changes to public symbols, and the source files that could not be compared in full. */
export async function compareInterfaces(
  files: FileVersions[],
): Promise<{ changes: InterfaceChange[]; unchecked: SkippedFile[] }> {
  const modules = new Map<string, Sides>();
  const unchecked: SkippedFile[] = [];
  for (const file of files.filter(({ path, before, after }) => before !== after && !isTestPath(path))) {
    const { sides, reason } = await readSides(file);
    if (reason) unchecked.push({ file: file.path, reason });
    if (!sides) continue;
    const key = languageOf(file.path)?.interfaces.moduleOf?.(file.path) ?? file.path;
    const { before = [], after = [] } = modules.get(key) ?? {};
    modules.set(key, { before: before.concat(sides.before), after: after.concat(sides.after) });
  }
  return { changes: [...modules.values()].flatMap(({ before, after }) => diffSymbols(before, after)), unchecked };
}

async function readSides(file: FileVersions): Promise<{ sides?: Sides; reason?: string }> {
  if (!languageOf(file.path)) {
    const name = otherLanguageOf(file.path);
    return { reason: name && `${name} interfaces are not checked` };
  }
  try {
    const [before, after] = await Promise.all([
      readVersion(file.path, file.before),
      readVersion(file.path, file.after),
    ]);
    const reason = syntaxErrorIn('new', after) ?? syntaxErrorIn('old', before);
    const isDamaged = before.damage.length + after.damage.length > 0;
    return { sides: isDamaged ? intactPairs(before, after) : { before: before.symbols, after: after.symbols }, reason };
  } catch (error) {
    if (error instanceof RangeError) return { reason: 'its declarations are nested too deeply to compare' };
    throw error;
  }
}

function syntaxErrorIn(version: string, { firstErrorLine }: VersionReading): string | undefined {
  if (firstErrorLine === undefined) return undefined;
  return `the ${version} version does not parse at line ${firstErrorLine}, so only what could be read was compared`;
}

/** In a damaged file a missing symbol proves nothing: keep the functions that both sides declare once, and cleanly. */
function intactPairs(before: VersionReading, after: VersionReading): Sides {
  const old = intactFunctions(before);
  const current = intactFunctions(after);
  const shared = [...old.keys()].filter((path) => current.has(path));
  return {
    before: shared.flatMap((path) => old.get(path) ?? []),
    after: shared.flatMap((path) => current.get(path) ?? []),
  };
}

function intactFunctions({ symbols, damage }: VersionReading): Map<string, LocatedSymbol> {
  const counts = new Map<string, number>();
  for (const symbol of symbols) counts.set(pathOf(symbol), (counts.get(pathOf(symbol)) ?? 0) + 1);
  // An error next to a declaration may be its modifier, and any error before a member may have moved it to another type.
  const isTouched = ({ lines: [first, last], container }: LocatedSymbol) =>
    damage.some(([start, end]) => start <= last + 1 && (container !== undefined || end >= first - 1));
  const intact = symbols.filter(
    (symbol) => symbol.kind === 'function' && counts.get(pathOf(symbol)) === 1 && !isTouched(symbol),
  );
  return new Map(intact.map((symbol) => [pathOf(symbol), symbol]));
}
