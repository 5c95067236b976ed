import { sha256 } from '../../../platform/text/digest.js';
import type { OwnFile } from '../clients/client.js';

export function renderOwnFile(own: OwnFile, program: string): string {
  return sealed(own, own.render(program));
}

/** Whether sentinel wrote this text, in any version, and nobody has edited it since. */
export function isUnedited(own: OwnFile, text: string): boolean {
  const plain = text.replaceAll('\r\n', '\n');
  return plain === sealed(own, plain.replace(/.*\n$/, ''));
}

function sealed({ seal }: OwnFile, body: string): string {
  return `${body}${seal(sha256(body).slice(0, 12))}\n`;
}
