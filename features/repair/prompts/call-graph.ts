import { addTo } from '../../../platform/text/lists.js';
import { type Definition, identifiersIn, type Outline, sliceSpan } from '../../retrieval/index.js';
import {
  isImported,
  isTestOf,
  readImports,
  referencesIn,
  takeCallName,
  takeFolder,
  type Imports,
  type Reference,
} from './references.js';

export interface Located {
  path: string;
  definition: Definition;
}

/** Code that starts a chain of calls, and how much it matters. */
export interface Caller {
  path: string;
  fileText: string;
  code: string;
  weight: number;
  definition?: Definition;
}

const MAX_DEPTH = 6;
/** What a callee inherits. The fault is most often in what the test calls itself. */
const DECAY = 0.75;
const NEGLIGIBLE = 0.03;
const LEAST_CERTAIN_SHARE = 0.55;
/** What runs when a class is used, without being called by name. */
const IMPLICIT_MEMBER = /^(?:__\w+__|constructor|new|default|from|fmt|next|eq|cmp|drop|toString|equals|\[Symbol.*)$/;

/** How closely each definition is tied to the callers, from 0 to 1, following names through `files`. */
export function reachFrom(callers: Caller[], files: Map<string, Outline>): Map<Definition, number> {
  const graph = new CallGraph(files);
  const reach = new Map<Definition, number>();
  let level = callers;
  for (let depth = 0; depth < MAX_DEPTH; depth++) {
    const next = new Map<Definition, Caller>();
    for (const caller of level) {
      for (const { path, definition, share } of graph.findCallees(caller)) {
        const weight = caller.weight * share;
        const file = files.get(path);
        if (!file || weight < NEGLIGIBLE || weight <= (reach.get(definition) ?? 0)) continue;
        reach.set(definition, weight);
        // A class runs only through its members. What it extends is in its signature.
        const code = definition.kind === 'container' ? definition.signature : sliceSpan(file, definition);
        next.set(definition, { path, fileText: file.text, code, weight: weight * DECAY, definition });
      }
    }
    level = [...next.values()];
  }
  return reach;
}

/** The functions that `caller` calls by a name which leaves little doubt, in the order of its calls. */
export function functionsCalledBy(caller: Caller, files: Map<string, Outline>): Located[] {
  const references = referencesIn(caller.code);
  const called = new CallGraph(files)
    .findCallees(caller)
    .filter(({ definition, share }) => definition.kind === 'function' && share >= LEAST_CERTAIN_SHARE)
    .filter(({ definition }) => references.get(definition.name)?.isCalled);
  const isAmbiguous = ({ definition, share }: Callee) =>
    called.some(
      (other) => other.definition !== definition && other.definition.name === definition.name && other.share >= share,
    );
  return called.filter((callee) => !isAmbiguous(callee));
}

type Callee = Located & { share: number };

class CallGraph {
  private readonly byName = new Map<string, Located[]>();
  private readonly members = new Map<Definition, Definition[]>();
  private readonly importsByPath = new Map<string, Imports>();

  constructor(files: Map<string, Outline>) {
    for (const [path, { definitions }] of files) {
      for (const definition of definitions) {
        addTo(this.byName, takeCallName(definition.name), { path, definition });
        if (definition.parent) addTo(this.members, definition.parent, definition);
      }
    }
  }

  findCallees(caller: Caller): Callee[] {
    const imports = this.importsByPath.get(caller.path) ?? readImports(caller.fileText);
    this.importsByPath.set(caller.path, imports);
    const words = identifiersIn(caller.code);
    return [...referencesIn(caller.code)].flatMap(([name, reference]) => {
      const candidates = (this.byName.get(imports.aliases.get(name) ?? name) ?? this.byName.get(name) ?? [])
        .filter(({ definition }) => definition !== caller.definition)
        .map((found) => ({ ...found, share: closeness(caller, found, imports, words, reference) }));
      const best = Math.max(...candidates.map(({ share }) => share));
      const rivals = candidates.filter(({ share }) => share === best).length;
      return candidates.flatMap(({ path, definition, share }) => {
        const isUsed = reference.isCalled || definition.kind !== 'function';
        const scaled = ((share === best ? share : share / 2) / rivals ** 0.4) * (isUsed ? 1 : 0.7);
        return [{ path, definition, share: scaled }, ...this.implicitCallees({ path, definition, share: scaled })];
      });
    });
  }

  private implicitCallees({ path, definition: container, share }: Callee): Callee[] {
    if (container.kind !== 'container') return [];
    return (this.members.get(container) ?? []).map((definition) => {
      const isImplicit = IMPLICIT_MEMBER.test(definition.name) || definition.name === container.name;
      return { path, definition, share: share * (isImplicit ? 0.6 : 0.15) };
    });
  }
}

/** How likely it is that a name in the caller means this definition. */
function closeness(
  caller: Caller,
  { path, definition }: Located,
  imports: Imports,
  words: Set<string>,
  { isMember, receivers }: Reference,
): number {
  const { parent } = definition;
  const isSameFile = path === caller.path;
  if (parent?.kind === 'function' && !isSameFile && !isMember) return 0;
  if (parent && (parent === caller.definition?.parent || parent === caller.definition || words.has(parent.name)))
    return 1;
  const isNamed =
    isImported(path, imports) || isTestOf(caller.path, path) || imports.words.has((parent ?? definition).name);
  const byFile = isSameFile || isNamed ? 1 : takeFolder(path) === takeFolder(caller.path) ? 0.7 : 0.6;
  if (parent) return byFile * (isMember || parent.kind !== 'container' ? 0.8 : 0.2);
  // `text.join` is not the module's own `join`, but `paths.join` may be. A dotted name is a method declared outside its type.
  const isReached =
    definition.qualifiedName.includes('.') || [...receivers].some((word) => word === '' || imports.words.has(word));
  const isForeignValue = definition.kind === 'value' && !isSameFile && !isNamed;
  return isReached && !isForeignValue ? byFile : byFile / 3;
}
