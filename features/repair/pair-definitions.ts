import { addTo } from '../../platform/text/lists.js';
import { type Definition, type Outline, sliceSpan } from '../retrieval/index.js';

/** Each old definition and what became of it, by name. Of several with one name, as overloads are, the likest go together. */
export function pairDefinitions(before: Outline, after: Outline): Map<Definition, Definition> {
  const likenesses: ((file: Outline, definition: Definition) => string)[] = [
    (file, definition) => `${definition.qualifiedName} ${sliceSpan(file, definition)}`,
    (_, { qualifiedName, signature }) => `${qualifiedName} ${signature}`,
    (_, { qualifiedName }) => qualifiedName,
  ];
  const twins = new Map<Definition, Definition>();
  for (const spell of likenesses) {
    const taken = new Set(twins.values());
    const free = new Map<string, Definition[]>();
    for (const now of after.definitions) if (!taken.has(now)) addTo(free, spell(after, now), now);
    for (const old of before.definitions) {
      const now = twins.has(old) ? undefined : free.get(spell(before, old))?.shift();
      if (now) twins.set(old, now);
    }
  }
  return twins;
}
