import { CODE_SPAN, namedFiles, readOrder } from '../../plan/index.js';

/** `code` is a code span that names neither a file nor a symbol, and `break` ends a sentence. */
export interface Token {
  kind: 'word' | 'file' | 'symbol' | 'code' | 'break';
  text: string;
}

const NAME = String.raw`[\p{L}_$][\p{L}\p{N}_$]*`;
const SYMBOL = new RegExp(String.raw`^(?:\w+ )?[.#]?(${NAME}(?:(?:\.|::|#)${NAME})*[?!]?)(?:\(.*\).*)?$`, 'u');
/** In prose, only what no English word looks like. */
const SPELT_AS_CODE = /^[a-z]{2,}[A-Z]|[a-z\d]_[a-z]|^(?:[A-Z][a-z]+){2,}$|\(\)$/;
const PIECE = /\n|[^\s,;:!?()]+(?:\(\))?|[,;:!?()]/g;

/** Whatever stands in brackets is an aside, and is left out. */
export function readTokens(text: string): Token[] {
  const parts = readOrder(text).split(CODE_SPAN);
  // Splitting yields prose, backticks and code in turn.
  const tokens = parts.flatMap((part, at) =>
    at % 3 === 0 ? readProse(part) : at % 3 === 2 ? readCode(part.trim()) : [],
  );
  let depth = 0;
  return tokens.filter(({ kind, text: word }) => {
    if (word === '\n') depth = 0;
    if (kind !== 'word' || !'()'.includes(word)) return depth === 0;
    depth = Math.max(0, depth + (word === '(' ? 1 : -1));
    return false;
  });
}

export function listSymbols(text: string): string[] {
  return readTokens(text).flatMap((token) => (token.kind === 'symbol' ? token.text : []));
}

function readCode(code: string): Token {
  const [file] = /\s/.test(code) ? [] : namedFiles(`\`${code}\``);
  if (file) return { kind: 'file', text: file };
  const isCommand =
    /^\w+ /.test(code) && !/^(?:def|fn|func|function|class|struct|enum|interface|type|trait) /.test(code);
  const symbol = isCommand ? undefined : SYMBOL.exec(code)?.[1];
  return symbol ? { kind: 'symbol', text: symbol } : { kind: 'code', text: code };
}

function readProse(prose: string): Token[] {
  return (prose.match(PIECE) ?? []).flatMap((piece): Token[] => {
    if (/^[\n;:!?—–]$|^--?$/.test(piece)) return [{ kind: 'break', text: piece }];
    const endsSentence = piece.endsWith('.') && !/^(?:e\.g|i\.e|cf|etc|vs)\.$/i.test(piece);
    const word = (endsSentence ? piece.slice(0, -1) : piece).replace(/^[*"“]+|[*"”]+$/g, '');
    const [file] = namedFiles(word);
    const symbol = SPELT_AS_CODE.test(word) ? SYMBOL.exec(word)?.[1] : undefined;
    const token: Token = file
      ? { kind: 'file', text: file }
      : symbol
        ? { kind: 'symbol', text: symbol }
        : { kind: 'word', text: word };
    return [...(word ? [token] : []), ...(endsSentence ? [{ kind: 'break' as const, text: '.' }] : [])];
  });
}

/** `Cart.total`, `Cart::total` and `Cart#total` all give the class and then the method. */
export function splitSymbol(symbol: string): string[] {
  return symbol.split(/\.|::|#/);
}
