// Decoding is the WHATWG's: a BOM names the encoding. No guess is made from statistics, which misread short files.
import { isUtf8 } from 'node:buffer';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { windows1252fromString, windows1252toString } from '@exodus/bytes/single-byte.js';
import { UserError } from '../errors.js';

/** `latin1` stands for Windows-1252. It gives every byte a character, so a file in any code page survives an edit. */
export type Encoding = 'utf8' | 'utf-16le' | 'utf-16be' | 'latin1';

/** Text together with what it takes to write the same bytes back. Line endings are left as they are. */
export interface DecodedText {
  text: string;
  encoding: Encoding;
  bom: boolean;
  /** Some bytes did not fit the encoding that the BOM names, and cannot be written back. */
  isDamaged?: boolean;
}

/** As in git, a file is binary if it has a NUL this early. */
const BINARY_WINDOW = 8000;
let latin1Characters: Set<string> | undefined;

/** Returns undefined for a binary file. */
export function decodeText(bytes: Uint8Array): DecodedText | undefined {
  if (isUtf8(bytes)) return decodeUtf8(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  const marked = getBOMEncoding(bytes);
  const encoding = marked === 'utf-8' ? 'utf8' : (marked ?? 'latin1');
  if (legacyHookDecode(bytes.subarray(0, BINARY_WINDOW), encoding).includes('\0')) return undefined;
  const decoded: DecodedText = { text: legacyHookDecode(bytes, encoding), encoding, bom: marked !== null };
  return decoded.text.includes('\uFFFD') && !encodeText(decoded).equals(bytes)
    ? { ...decoded, isDamaged: true }
    : decoded;
}

/** Nearly every file takes this way, on which the tables of the other encodings are never loaded. */
function decodeUtf8(bytes: Buffer): DecodedText | undefined {
  if (bytes.subarray(0, BINARY_WINDOW).includes(0)) return undefined;
  const text = bytes.toString();
  const bom = text.startsWith('\uFEFF');
  return { text: bom ? text.slice(1) : text, encoding: 'utf8', bom };
}

/** The inverse of `decodeText`. A new character that the encoding lacks becomes `?`: see `canEncode`. */
export function encodeText({ text, encoding, bom, isDamaged }: DecodedText): Buffer {
  if (isDamaged) throw new UserError(`A file that is marked as ${encoding} holds other bytes too. Save it again.`);
  if (encoding === 'latin1') {
    return Buffer.from(windows1252fromString(text.replace(/\P{ASCII}/gu, (each) => (isLatin1(each) ? each : '?'))));
  }
  const bytes = Buffer.from(bom ? `\uFEFF${text}` : text, encoding === 'utf8' ? 'utf8' : 'utf16le');
  return encoding === 'utf-16be' ? bytes.swap16() : bytes;
}

export function canEncode(text: string, encoding: Encoding): boolean {
  return encoding !== 'latin1' || (text.match(/\P{ASCII}/gu) ?? []).every((each) => isLatin1(each));
}

function isLatin1(character: string): boolean {
  latin1Characters ??= new Set(windows1252toString(Uint8Array.from({ length: 256 }, (_, byte) => byte)));
  return latin1Characters.has(character);
}
