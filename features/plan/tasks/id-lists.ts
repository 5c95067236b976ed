import { sortNaturally } from '../../../platform/text/order.js';
import { ID_SHAPE } from './opening.js';

/** A run of ids such as "T001, T003-T005 and T009", and where it stands in its line. */
export interface IdList {
  ids: string[];
  /** Ids that look like the file's own, but that no task has. */
  unknown: string[];
  start: number;
  end: number;
  /** Whether it is only numbers, which may just as well count seconds or retries. */
  isBareNumber: boolean;
}

const REFERENCE = new RegExp(String.raw`(?<![\w.-]|[a-z]/)(tasks? +#?|#)?(${ID_SHAPE})(?![\w%]|\.\w)`, 'gi');
const RANGE_MARK = /^ *(?:[–—~〜-]|\.{2,3}|through|thru|to|到|至) *$/i;
const LIST_MARK = /^(?: *\([^()]*\))?[ ,，、&+/]*(?:(?:and|y|和|与) *)?$/i;

/** Returns a function that finds, in a line, the lists of these ids. */
export function idListReader(allIds: string[]): (line: string) => IdList[] {
  const sorted = sortNaturally([...new Set(allIds)], (id) => id);
  const rank = new Map(sorted.map((id, index) => [comparable(id), index]));
  const exactRank = new Map(sorted.map((id, index) => [id, index]));
  const prefixes = new Set(sorted.map(readPrefix));
  const findRank = (id: string) => exactRank.get(id) ?? rank.get(comparable(id));

  function between(first: string, last: string): string[] {
    const from = findRank(first);
    const to = findRank(readPrefix(last) === '' ? readPrefix(first) + last : last);
    return from === undefined || to === undefined ? [] : sorted.slice(from, to + 1);
  }

  /** `T158-1` is an id, while `T001-005` and `2.1-2.4` are ranges. */
  function resolve(word: string): string[] {
    const [, first = word, last = word] = findRank(word) === undefined ? (/^(.*\d[a-z]?)-(.+)$/i.exec(word) ?? []) : [];
    return between(first, last);
  }

  return (text) => {
    const line = text.replace(/(?<=\d[a-z]?)-(?=[a-z]+-?\d)/gi, '–');
    const lists: IdList[] = [];
    for (const { 0: whole, 1: lead, 2: word = '', index } of line.matchAll(REFERENCE)) {
      const previous = lists.at(-1);
      const gap = line.slice(previous?.end ?? 0, index);
      // "T002 (for T009's sake), T003": a remark is no part of the list.
      if (previous && /^ *\([^()]*$/.test(gap) && !/after|depend|requires|block/i.test(gap)) continue;
      const range = previous && RANGE_MARK.test(gap) ? between(previous.ids.at(-1) ?? '', word) : [];
      const ids = range.length > 0 ? range : resolve(word);
      const prefix = readPrefix(word);
      if (ids.length === 0 && (prefix === '' || !prefixes.has(prefix))) continue;
      const continues = previous && (range.length > 0 || LIST_MARK.test(gap));
      const list = continues
        ? previous
        : { ids: [], unknown: [], start: index, end: 0, isBareNumber: !prefix && !lead };
      if (!continues) lists.push(list);
      list.ids = list.ids.concat(ids);
      if (ids.length === 0) list.unknown.push(word);
      list.end = index + whole.length;
    }
    return lists;
  };
}

function readPrefix(id: string): string {
  return id.replace(/\d.*/, '').toUpperCase();
}

function comparable(id: string): string {
  return id.toUpperCase().replace(/(?<!\d)0+(?=\d)/, '');
}
