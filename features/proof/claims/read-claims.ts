// Reads what a task says will be true, from orders such as "Add `toll` in src/toll.js and use it in src/trip.js".
// Only a verb's own object and its destination are claims. When in doubt, there is none.
import { hasNoun } from '../../../platform/text/words.js';
import { readTokens, type Token, splitSymbol } from './mentions.js';
import {
  CLAIM_ENDS,
  DESTINATIONS,
  DETERMINERS,
  findVerb,
  HEDGES,
  KIND_NOUNS,
  PREPOSITIONS,
  PRONOUNS,
  type Verb,
} from './vocabulary.js';

/** A file or a symbol. */
export interface Thing {
  file?: string;
  symbol?: string;
}

export interface Claim extends Thing {
  /** `fix` is an edit that may be made in what the thing relies on. `test` and `name` only say what the task is about. */
  kind: 'add' | 'edit' | 'fix' | 'exist' | 'use' | 'remove' | 'test' | 'name';
  /** Set when the task asks for behaviour, which no comment gives. */
  needsCode?: boolean;
  /** Where it is added, used or removed. */
  place?: Thing;
  /** A plain word that is a function's name if a changed one bears it. */
  likely?: string;
}

interface Clause {
  verb: Verb;
  word: string;
  objects: Token[];
  places: Token[];
  /** What follows "for", "of" and their kin, and the files that may be those things' own. */
  asides: Token[];
  /** The object's plain words. */
  words: string[];
}

const ABOUT_WORDS =
  /^(?:docs?|documentation|readme|changelog|guide|glossary|notes?|comments?|imports)$|\.(?:mdx?|rst|adoc|txt)$/i;

export function readClaims(text: string): Claim[] {
  let lastObjects: Token[] = [];
  return splitClauses(repeatVerbs(readTokens(text))).flatMap((tokens) => {
    const clause = readClause(tokens);
    if (!clause) return [];
    if (clause.objects.length === 0 && PRONOUNS.has(clause.words[0] ?? '')) clause.objects = lastObjects;
    lastObjects = clause.objects.filter(({ kind }) => kind === 'symbol');
    return drawClaims(clause);
  });
}

/** Whether a task with no claim still asks for the program to behave in some way. */
export function asksForBehaviour(text: string): boolean {
  const [first, ...rest] = readTokens(text);
  const isAboutWords = rest.some((token) => ABOUT_WORDS.test(token.text));
  return first?.kind === 'word' && findVerb(first.text) === 'place' && !isAboutWords;
}

/** In "Add exporters: `a` in a.py and `b` in b.py", each pair is an order of its own. */
function repeatVerbs(tokens: Token[]): Token[] {
  let verb: Token | undefined;
  let hasPair = false;
  return tokens.flatMap((token, at): Token[] => {
    const [before, place, file, next] = [tokens[at - 1], tokens[at + 1], tokens[at + 2], tokens[at + 3]];
    if (token.kind === 'break' && token.text !== ':') [verb, hasPair] = [undefined, false];
    if (token.kind === 'word' && CLAIM_ENDS.has(token.text.toLowerCase())) verb = undefined;
    else if (token.kind === 'word' && findVerb(token.text) && (!before || /^(?:and|then|[,.;:\n])$/.test(before.text)))
      [verb, hasPair] = [findVerb(token.text) === 'add' ? token : undefined, false];
    if (token.kind !== 'symbol' || place?.text !== 'in' || file?.kind !== 'file') return [token];
    const isListed = before?.text === ':' || (hasPair && /^(?:and|,)$/.test(before?.text ?? ''));
    const isWhole = !next || next.kind === 'break' || /^(?:and|,)$/.test(next.text);
    hasPair = true;
    return verb && isListed && isWhole ? [verb, token] : [token];
  });
}

/** A clause begins with a sentence, and with a verb after "and" or a comma. One inside a description is no order. */
function splitClauses(tokens: Token[]): Token[][] {
  const sentences: Token[][] = [[]];
  for (const token of tokens) {
    if (token.kind === 'break') sentences.push([]);
    else sentences.at(-1)?.push(token);
  }
  return sentences.flatMap((sentence) => {
    if (HEDGES.test(sentence.map(({ kind, text }) => (kind === 'word' ? text : '_')).join(' '))) return [];
    const clauses: Token[][] = [];
    let isDescribing = false;
    for (const [at, token] of sentence.entries()) {
      const follows = sentence[at - 1]?.text.toLowerCase() ?? '';
      const isOrder = token.kind === 'word' && findVerb(token.text) && /^(?:and|then|also|,)$/.test(follows);
      if (at === 0 || (isOrder && (!isDescribing || follows === 'then'))) clauses.push([]);
      if (token.kind === 'word' && /^(?:that|which|so|not|never|don't|without|if|when)$/i.test(token.text))
        isDescribing = true;
      clauses.at(-1)?.push(token);
    }
    return clauses;
  });
}

function readClause([first, ...rest]: Token[]): Clause | undefined {
  const verb = first?.kind === 'word' ? findVerb(first.text) : undefined;
  if (!first || !verb || verb === 'other') return undefined;
  const clause: Clause = { verb, word: first.text.toLowerCase(), objects: [], places: [], asides: [], words: [] };
  let list = clause.objects;
  let wordsBetween = 0;
  for (const [at, token] of rest.entries()) {
    const word = token.kind === 'word' ? token.text.toLowerCase() : '';
    if (word === 'or') list.pop();
    if (word === 'or' || CLAIM_ENDS.has(word)) break;
    // "to" before a verb tells a purpose.
    if (word === 'to' && isPlainWord(rest[at + 1]) && !DETERMINERS.has(rest[at + 1]?.text ?? '')) break;
    if (DESTINATIONS.has(word) || (word === 'from' && (verb === 'call' || verb === 'remove'))) {
      // In "to README.md, covering the bands in price.js", the second place is that of the bands.
      const isAside = clause.asides.length > 0 || (clause.places.length > 0 && wordsBetween > 1);
      list = isAside ? clause.asides : clause.places;
      wordsBetween = 0;
    } else if (PREPOSITIONS.has(word)) list = clause.asides;
    else if (token.kind === 'file' || token.kind === 'symbol') {
      const isMeant = isHead(rest[at + 1]) || (verb === 'cause' && at === 0) || list === clause.asides;
      if (isMeant && (list !== clause.places || wordsBetween <= 1)) list.push(token);
    } else if (!DETERMINERS.has(word) && word !== 'and' && word !== ',') {
      wordsBetween++;
      if (list === clause.objects) clause.words.push(token.text);
    }
  }
  return clause;
}

function isPlainWord(token: Token | undefined): boolean {
  return token?.kind === 'word';
}

/** Whether a name that `next` follows is the thing itself, and does not only describe another. */
function isHead(next: Token | undefined): boolean {
  const word = next?.text.toLowerCase() ?? ',';
  const endsPhrase =
    [',', 'and', 'or', 'then'].includes(word) || [DESTINATIONS, PREPOSITIONS, CLAIM_ENDS].some((set) => set.has(word));
  return endsPhrase || (isPlainWord(next) && hasNoun(KIND_NOUNS, word));
}

function drawClaims({ verb, word, objects, places, asides, words }: Clause): Claim[] {
  const [things = [], destinations = [], others = []] = [objects, places, asides].map((tokens) =>
    tokens.map(readThing),
  );
  const claim = (kind: Claim['kind'], list: Thing[], place?: Thing): Claim[] =>
    list.map((thing) => ({ kind, ...thing, place }));
  const [symbols, files] = [things.filter(({ symbol }) => symbol), things.filter(({ file }) => file)];
  const homes = destinations.filter(({ file }) => file);
  const home = homes.length === 1 ? homes[0] : undefined;
  const edits = (list: Thing[]) => claim(word === 'fix' || verb === 'cause' || verb === 'place' ? 'fix' : 'edit', list);
  const present = claim(
    'exist',
    others.filter(({ file }) => file),
  );
  if (
    verb === 'test' ||
    (verb === 'add' && words.some((each) => /^(?:tests?|specs?|coverage)$/i.test(each)) && symbols.length === 0)
  ) {
    return [
      ...claim('test', [...symbols, ...others.filter(({ symbol }) => symbol)]),
      ...claim('exist', [...files, ...homes]),
      ...present,
    ];
  }
  if (verb === 'add') {
    const likely = words.filter((each) => !hasNoun(KIND_NOUNS, each.toLowerCase()));
    const named: Claim[] = likely.length === 1 ? [{ kind: 'name', likely: likely[0] }] : [];
    // "Add .env to .gitignore" adds no file.
    return [
      ...claim('add', symbols, home),
      ...claim('add', homes.length > 0 ? [] : files),
      ...edits(destinations),
      ...present,
      ...named,
    ];
  }
  if (verb === 'edit' || verb === 'cause')
    return edits(
      word === 'replace'
        ? homes
        : [...things, ...(verb === 'edit' ? destinations.filter((each) => each.file || things.length === 0) : homes)],
    );
  if (verb === 'place') {
    // A name that the project does not define, as in "Log errors in `json`", turns out to be no claim.
    return edits(destinations).map((each) => ({ ...each, needsCode: true }));
  }
  if (verb === 'describe') return edits(homes);
  if (verb === 'remove') return destinations.length > 0 ? edits(homes) : claim('remove', things);
  if (verb === 'move')
    return word === 'rename'
      ? claim('add', destinations.slice(0, 1))
      : [...claim('add', home ? symbols : [], home), ...claim('exist', homes)];
  return symbols.length > 0 ? destinations.slice(0, 1).flatMap((place) => claim('use', symbols, place)) : edits(homes);
}

/** A symbol is known by its last part: `total` for `Cart.total`. */
function readThing({ kind, text }: Token): Thing {
  return kind === 'file' ? { file: text } : { symbol: splitSymbol(text).at(-1) };
}
