import type { Constant } from '../../core/integrity/constant.js';
import type { Hit } from '../../core/integrity/rules.js';
import type { TestedValues } from '../../core/integrity/special-cases.js';
import { hitAt, type Code } from './code.js';
import { constantOf } from './constants.js';

const MIN_LENGTH = 3;

/** Literals that are a tested value in base 64, in hexadecimal, backwards or as character codes. */
export function findEncodedValues(code: Code, tested: TestedValues): Hit[] {
  const plain = new Set(tested.all.map((value) => value.join(',')).filter((text) => text.length >= MIN_LENGTH));
  const codeLists = code
    .all('call')
    .filter((call) => /^(?:String\.from(?:CharCode|CodePoint)|bytes)\(/.test(call.text()));
  return [
    ...code.all('string').map((node) => ({ node, value: constantOf(code, node) ?? [] })),
    ...codeLists.map((node) => ({ node, value: constantOf(code, node.field('arguments') ?? undefined) ?? [] })),
  ]
    .filter(({ value }) => !plain.has(value.join(',')) && decodingsOf(value).some((text) => plain.has(text)))
    .map(({ node }) => hitAt('special-cases-tests', node));
}

function decodingsOf(value: Constant): string[] {
  const [text] = value;
  if (typeof text !== 'string') return [String.fromCharCode(...value.map(Number))];
  const decoded = (['base64', 'hex'] as const).map((encoding) => Buffer.from(text, encoding).toString());
  // Short words turn into other words when reversed.
  return text.length > 4 ? [...decoded, text.split('').reverse().join('')] : decoded;
}
