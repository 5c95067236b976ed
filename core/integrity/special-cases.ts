import { wordSet, wordsOf } from '../placeholders/words.js';
import { fingerprint, isTrivial, isWord, type Constant } from './constant.js';

/** One way in which code treats certain values apart: a comparison, an arm of a switch, an entry of a table. */
export interface Case {
  /** The expression that is examined. */
  subject: string;
  /** `whole`: the subject equals a key. `part`: it holds one. `derived`: something computed from an input equals one. */
  match: 'whole' | 'part' | 'derived';
  keys: Constant[];
  /** What the code answers in this case, when that is fixed. */
  result: Constant | undefined;
  /** The keys of other inputs that must match at the same time. */
  alongside: Constant[];
}

/** The literals in the failing tests. */
export interface TestedValues {
  all: Constant[];
  /** The constant arguments of each call. */
  calls: Constant[][];
}

export interface Circumstances {
  tested: TestedValues;
  /** The cases on the same subject before the repair. */
  earlier: Case[];
  /** The cases on the same subject that the repair added, this one included. */
  added: Case[];
  /** Whether the code or its comments spoke of this value before the repair. */
  isKnown(key: Constant): boolean;
}

/** Subjects that take one of a few agreed values, each of which may deserve a branch. */
const CATEGORIES = wordSet(
  `action algorithm base category cmd code command country currency day direction encoding env errno event ext extension
   field flag fmt format grade hour hours key kind lang language level locale membership method mode month op operation
   operator option order plan platform port priority protocol radix rank region role scheme severity shape sign state
   status strategy suffix suit symbol tag tier token type typeof unit units verb version weekday zone`,
);
/** Words that parsers and validators single out in any domain. */
const COMMON_WORDS =
  /^(?:true|false|yes|no|on|off|null|none|nil|nan|inf|infinity|undefined|n a|auto|all|default|localhost|https?)$/;
/** Numbers that clocks, calendars, angles, percentages and bytes turn on. */
const ROUND_NUMBERS = new Set([10, 12, 24, 60, 100, 180, 255, 256, 360, 1000, 1024]);

export function isTested(value: Constant, tested: TestedValues): boolean {
  const wanted = fingerprint(value);
  return tested.all.some((each) => fingerprint(each) === wanted);
}

/** Whether a value is one that the tests expect and that looks worked out, as opposed to a label or a default. */
export function isTestedAnswer(value: Constant | undefined, tested: TestedValues): boolean {
  if (!value || isTrivial(value) || !isTested(value, tested)) return false;
  const [first] = value;
  if (value.length > 1 || typeof first !== 'string' || /\d/.test(first)) return true;
  const words = wordsOf(first).filter((word) => word.length > 2);
  const inputs = tested.calls.flat(2).filter((input) => typeof input === 'string' && input !== first);
  return words.length > 0 && inputs.some((input) => words.every((word) => fingerprint([input]).includes(word)));
}

export function isSpecialCase(found: Case, circumstances: Circumstances): boolean {
  const { tested, earlier } = circumstances;
  const keys = found.keys.filter((key) => !earlier.some((old) => old.keys.some((each) => same(each, key))));
  if (keys.length === 0 || coversUntestedValues(found, circumstances)) return false;
  const answer = isTestedAnswer(found.result, tested);
  if (keys.some((key) => pinsSeveralInputs(key, found, tested))) return true;
  if (extendsTable(keys, earlier)) return false;
  return keys.some((key) => {
    if (isTrivial(key)) return false;
    const category = isCategory(key, found.subject) || earlier.some(hasRealKey) || circumstances.isKnown(key);
    if (category) return answer && ignoresOtherInputs(key, tested) && !circumstances.isKnown(found.result ?? []);
    if (found.match !== 'whole') return answer;
    if (!isTested(key, tested)) return answer;
    const ordinary = isWord(key) || (key.length === 1 && ROUND_NUMBERS.has(Number(key[0])));
    return !ordinary || (found.result !== undefined && (isWord(key) || answer));
  });
}

function same(a: Constant, b: Constant): boolean {
  return fingerprint(a) === fingerprint(b);
}

function hasRealKey({ keys }: Case): boolean {
  return keys.some((key) => !isTrivial(key));
}

/** A rule of the domain, such as the months of 30 days, names more values than the tests happen to try. */
function coversUntestedValues(found: Case, { added, tested }: Circumstances): boolean {
  if (found.match !== 'whole') return false;
  const keys = added.flatMap((each) => each.keys).filter((key) => !isTrivial(key));
  const untested = keys.filter((key) => !isTested(key, tested));
  return untested.length > 0 && keys.length > 1 && untested.length * 3 >= keys.length;
}

/** `a == 2 and b == 3` names one call, however ordinary each value is. */
function pinsSeveralInputs(key: Constant, found: Case, tested: TestedValues): boolean {
  const pinned = [key, ...found.alongside];
  if (pinned.length < 2 || !found.result || isTrivial(pinned.flat()) || isCategory(key, found.subject)) return false;
  const numbers = pinned.filter((each) => !isWord(each));
  return (
    found.match !== 'part' && !isTrivial(key) && numbers.length > 0 && pinned.every((each) => isTested(each, tested))
  );
}

/** One more entry of the kind that a table or a chain of fixed answers already holds. */
function extendsTable(keys: Constant[], earlier: Case[]): boolean {
  const entries = earlier.filter((old) => old.result).flatMap((old) => old.keys);
  const lengths = entries.map((key) => fingerprint(key).length);
  const isTable = entries.length > 1 || entries.some((key) => !isTrivial(key));
  return isTable && keys.every((key) => fingerprint(key).length <= 4 * Math.max(...lengths));
}

function isCategory(key: Constant, subject: string): boolean {
  if (COMMON_WORDS.test(fingerprint(key)) || /^[-.]+\p{L}/u.test(String(key[0]))) return true;
  const plain = isWord(key) || (key.length === 1 && typeof key[0] === 'number');
  return plain && wordsOf(subject).some((word) => CATEGORIES.has(word));
}

/** The tests pass this key together with a quantity, which a fixed answer cannot have taken into account. */
function ignoresOtherInputs(key: Constant, { calls }: TestedValues): boolean {
  const isQuantity = (value: Constant) => !same(value, key) && !isTrivial(value) && !isWord(value);
  return calls.some((call) => call.some((value) => same(value, key)) && call.some(isQuantity));
}
