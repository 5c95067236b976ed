const LINE_BREAK = /\r\n?|\n/g;

/** Returns a function from an offset in `text` to its line, counted from 1. */
export function lineFinder(text: string): (offset: number) => number {
  let breaks: number[] | undefined;
  return (offset) => {
    breaks ??= Array.from(text.matchAll(LINE_BREAK), (match) => match.index);
    return countBelow(breaks, (index) => index < offset) + 1;
  };
}

/** How many items at the start of a sorted list pass the test. */
export function countBelow<T>(items: T[], isBelow: (item: T) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isBelow(items[middle] as T)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The text on either side of `offset`, up to the line's ends. */
export function lineAround(text: string, offset: number): { before: string; after: string } {
  const end = text.indexOf('\n', offset);
  const start = offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
  return { before: text.slice(start, offset), after: text.slice(offset, end < 0 ? undefined : end) };
}
