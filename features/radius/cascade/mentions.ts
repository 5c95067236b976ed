import { escapeRegExp } from '../../../platform/text/plain-text.js';
import { CODE_SPAN, PLAIN_FILE_NAME } from '../../plan/index.js';
import type { InterfaceChange } from '../interface-change.js';

// No English word has an inner capital, an underscore or a digit.
const PLAINLY_AN_IDENTIFIER = /[_$\d]|\p{Ll}\p{Lu}|\p{Lu}{2}\p{Ll}/u;

/** Whether `text` names the symbol. One that could be an ordinary word counts only where it is written as code. */
export function mentionsSymbol(text: string, { symbol, container }: InterfaceChange): boolean {
  if (symbol === '' || !text.includes(symbol)) return false;
  const word = String.raw`(?<![\w$\p{Script=Latin}])${escapeRegExp(symbol)}(?![\w$\p{Script=Latin}])`;
  const pathInCode = new RegExp(String.raw`\S*/\S*|${PLAIN_FILE_NAME.source}`, 'g');
  const words = text.replace(pathInCode, (path) => path.replace(/(?<![:#][^/]*)[^`:#]/g, ' '));
  const has = (pattern: string, within = words) => new RegExp(pattern, 'u').test(within);
  if (PLAINLY_AN_IDENTIFIER.test(symbol)) return has(word);

  const spans = [...words.matchAll(CODE_SPAN)].map((span) => span[2] ?? '');
  const ofAnotherClass = container ? String.raw`(?<!\b(?!${escapeRegExp(container)}\b)[A-Z]\w*(?:\.|::|#))` : '';
  return (
    spans.some((code) => has(ofAnotherClass + word, code)) ||
    has(String.raw`${ofAnotherClass}(?:${word}\((?!e?s\))|(?<=\w\.|::)${word})`) ||
    has(
      String.raw`(?:function|method|class|struct|trait|interface|enum) ${word}|${word} (?:function|method|class|struct|trait|interface|enum|type)\b`,
    )
  );
}
