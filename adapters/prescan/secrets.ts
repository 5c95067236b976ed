import { findSecretAssignments, type Secret } from '../../core/prescan/secret-assignments.js';
import { isPlaceholder, isRealPassword } from '../../core/prescan/secret-values.js';
import { KEY_MATERIAL, KNOWN_KEY, PRIVATE_KEY, URL_PASSWORD } from '../../core/secrets.js';
import { findIssuedKeys } from './secretlint.js';

const MIN_KEY_LINE = 40;
const EXAMPLE_HOST = /^@(?:my)?host(?:name)?(?![\w.-])|^@[\w.-]*\b(?:example\.\w+|\w+\.(?:test|invalid|example))\b/;
/** Nobody is issued a key that counts or spells the alphabet. */
const TYPED_BY_HAND = /abcdefgh|12345678/i;

/** The secrets in a text, in its order. Where two rules find one, it is there twice. */
export async function findSecrets(path: string, text: string): Promise<Secret[]> {
  const issued = [...(await findIssuedKeys(path, text)), ...knownKeys(text)]
    .filter(({ value }) => !isPlaceholder(value))
    .map((key) => ({ ...key, isIssued: key.isIssued && !TYPED_BY_HAND.test(key.value) }));
  const all = [...issued, ...privateKeys(text), ...addressPasswords(text), ...findSecretAssignments(path, text)];
  return all.toSorted((first, second) => first.offset - second.offset);
}

/** The values to mask, longest first. None spans two lines: a private key gives one for each of its lines. */
export async function findSecretValues(path: string, text: string): Promise<string[]> {
  return valuesOf(await findSecrets(path, text));
}

export function valuesOf(secrets: Secret[]): string[] {
  const values = new Set(secrets.flatMap(({ value }) => value.split('\n')));
  return [...values].toSorted((first, second) => second.length - first.length);
}

function knownKeys(text: string): Secret[] {
  return Array.from(text.matchAll(KNOWN_KEY), ({ 0: value, index: offset }) => {
    const isSigned = value.startsWith('eyJ');
    const label = isSigned ? 'a signed token' : 'an API key';
    return { value, offset, label, isIssued: !isSigned && !value.includes('_test_') };
  });
}

function privateKeys(text: string): Secret[] {
  return [...text.matchAll(PRIVATE_KEY)].flatMap(({ 0: body, index }) => {
    const lines = [...body.matchAll(KEY_MATERIAL)];
    const first = lines.find(({ 0: line }) => line.length >= MIN_KEY_LINE);
    // Code that only names the header is followed by no key.
    if (!first || first.index > 200 || isPlaceholder(first[0].replace(/(.)\1{3,}/g, '$1'))) return [];
    const value = lines.map(({ 0: line }) => line).join('\n');
    return { value, offset: index + first.index, label: 'a private key', isIssued: false };
  });
}

function addressPasswords(text: string): Secret[] {
  return [...text.matchAll(URL_PASSWORD)].flatMap(({ 0: value, index: offset }) => {
    const rest = text.slice(offset + value.length, offset + value.length + 100);
    if (!isRealPassword(value) || EXAMPLE_HOST.test(rest)) return [];
    return { value, offset, label: 'the password in an address', isIssued: false };
  });
}
