// `localeCompare` and `Intl.Collator` first load a collation, which takes longer than all else that a hook does.

export function compareTexts(one: string, other: string): number {
  return Number(one > other) - Number(one < other);
}

/** Sorts a copy as people sort ids: T2 comes before T10, and letter case makes no difference. */
export function sortNaturally<Item>(items: Item[], readId: (item: Item) => string): Item[] {
  const makeKey = (id: string) => id.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(32, '0'));
  return items
    .map((item) => ({ item, key: makeKey(readId(item)) }))
    .sort((one, other) => compareTexts(one.key, other.key))
    .map(({ item }) => item);
}
